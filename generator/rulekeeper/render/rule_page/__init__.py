"""A rule's own page, with its earlier wordings."""
