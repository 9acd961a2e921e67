"""`getaway play`: a game at a prompt."""
