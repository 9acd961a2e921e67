"""`getaway join`: a library bot at a table on any server."""
