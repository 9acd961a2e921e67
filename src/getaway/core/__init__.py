"""What any game is: states, moves, records and errors. Knows no particular game."""
