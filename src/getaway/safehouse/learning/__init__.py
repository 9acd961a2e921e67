"""The lesson and the game of the day."""
