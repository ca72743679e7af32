"""A sitting of `yahtzee-rules play`: how it opens, what can be typed, and the hints."""
