"""House rules for tabletop games, compiled into a searchable site."""
