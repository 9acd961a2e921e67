"""The process pool in which bots, the coach and simulations do their work."""
