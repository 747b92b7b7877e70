"""Two-player matrix games and the ways in which they move."""
