"""Plumbing that knows nothing of Yahtzee: checks of arguments, safe text, files and tables."""
