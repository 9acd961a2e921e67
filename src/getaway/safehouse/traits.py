"""What the server must know of the game without loading its coach."""

VALUE_RANGE = (0, 1)
REAL_DICE = True
"""Whether people can throw on a real table and enter what they got."""
