"""A player: one person or family, on any number of devices."""
