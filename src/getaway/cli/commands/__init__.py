"""One module a command. Each has a function `command`, and imports anything heavy inside it."""
