"""Shows results: in the terminal, as CSV, and as an HTML report with plots."""
