"""Blocks into a rule source."""
