"""Players in the database. A function that takes the store is one transaction, and blocks."""
