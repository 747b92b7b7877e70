"""Charts. Each is defined once, for the window, for image files and as CSV."""
