"""Plumbing that knows nothing of Yahtzee: the base error, safe text, formats and tables."""
