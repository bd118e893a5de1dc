"""The pages of a season, which stand outside the theme and its menu of today."""
