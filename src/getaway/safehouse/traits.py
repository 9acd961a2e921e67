"""What the server must know of the game without loading its coach."""

VALUE_RANGE = (0, 1)
REAL_DICE = True
"""Whether people can throw on a real table and enter what they got."""
DAILY = True
"""Whether it has a game of the day, for which `daily.py` fixes the dice."""
PUZZLES = False
