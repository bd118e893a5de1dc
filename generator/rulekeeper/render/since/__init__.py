"""The net difference in a game's played rules between two moments, as a page, its data and a feed.

moments (the game at a record or season) -> wording (one rule) -> attribution -> net -> spans, feed, pages
"""
