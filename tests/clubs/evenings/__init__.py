"""A club's evenings."""
