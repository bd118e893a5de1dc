"""Ties the rules together: references, backlinks, what replaces what, and glossary terms."""
