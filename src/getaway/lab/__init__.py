"""Bots playing many games, and what can be concluded from them."""
