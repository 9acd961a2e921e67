"""Tells people of their games by Web Push: who hears what, in which words, and where it may be sent."""
