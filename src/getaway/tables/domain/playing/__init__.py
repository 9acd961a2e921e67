"""What happens in a table's game: moves, take-backs, hints and early endings."""
