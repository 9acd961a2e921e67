"""Plays series of games between bots: in this process, in a pool, or on a cluster."""
