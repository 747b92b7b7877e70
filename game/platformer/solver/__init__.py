"""Whether a stage can be cleared: `search` proves that it can, and `bound` that it cannot."""
