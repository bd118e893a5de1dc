"""What changed, as pages and feeds."""
