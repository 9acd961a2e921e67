"""Clubs: private groups of players, with their tables and standings."""
