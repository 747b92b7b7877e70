"""The window and the command line: two thin callers of the same runs."""

__version__ = "1.0.0"
