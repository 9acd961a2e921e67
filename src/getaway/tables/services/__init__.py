"""Features built on the tables: the coach, today's game, results, exercises and tests of sets."""
