"""Puts a site on disk."""
