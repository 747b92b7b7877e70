"""The algorithms. Nothing here draws or prints."""
