"""Tables: who sits where, the move log and its store, and the bots' turns. Knows no HTTP."""
