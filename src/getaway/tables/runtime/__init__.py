"""The tables that one process holds in memory, their bots' turns, and the other processes."""
