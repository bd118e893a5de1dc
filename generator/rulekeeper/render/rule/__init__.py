"""One rule, as every kind of page shows it."""
