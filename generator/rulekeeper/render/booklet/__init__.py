"""The page on which rules are picked and printed."""
