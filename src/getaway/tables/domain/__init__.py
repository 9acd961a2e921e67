"""Tables as values, and each change as a function from one table to the next. No asyncio, SQL or processes."""
