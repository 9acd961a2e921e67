"""Lessons and puzzles. Nothing is stored: each answer is worked out from the moves that come with the question."""
