"""What a club does: membership, its tables, its live page, standings and today's ranking."""
