"""The sources of the rules, and rulings in words. Nothing here decides anything."""
