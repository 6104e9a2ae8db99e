"""Long runs: walks along a rule or an alias table, and their passage times."""
