"""Ties the rules together: references, backlinks and glossary terms."""
