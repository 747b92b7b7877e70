"""The tile world: stages, physics, sensors and rewards."""
