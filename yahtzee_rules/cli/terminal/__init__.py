"""Writing to a terminal, and drawing a game on one."""
