"""What is counted in games, and the estimates and intervals that follow."""
