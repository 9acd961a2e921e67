"""The game as numbers for the research environments, and what the lab measures."""
