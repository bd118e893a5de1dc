"""What every page loads, and what stands around its content."""
