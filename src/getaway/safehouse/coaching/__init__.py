"""The coach: what positions and decisions are worth, and why."""
