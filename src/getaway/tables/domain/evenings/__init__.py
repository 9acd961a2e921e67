"""A club's evening: rounds in which all tables have the same luck."""
