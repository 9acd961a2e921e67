"""How the game is shown: scenes and events for the page, the terminal, and drawings."""
