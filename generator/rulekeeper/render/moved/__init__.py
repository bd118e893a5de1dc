"""Signposts at addresses that rules have left."""
