"""Measurements against other tools. Run one as `python -m benchmarks.NAME`."""
