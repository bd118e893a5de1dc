"""Calculators, roll tables and the dice bench."""
