"""Freezes a game under a name, and shows it later as it was played.

catalogue (which names are frozen) -> freezing -> store -> thawing -> fidelity -> edition
"""
