"""Who sits at a table: setting it up, coming and going, talking, and asking for consent."""
