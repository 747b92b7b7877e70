"""Experiments over many seeds."""
