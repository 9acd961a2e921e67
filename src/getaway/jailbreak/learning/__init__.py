"""The lesson, the puzzles and duplicate play."""
