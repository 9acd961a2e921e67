"""Hints, odds and reviews. What is particular to a game is in its own `coaching` folder."""
