"""Pictures of the game, on any pygame surface. `scene.Scene` is the way in."""
