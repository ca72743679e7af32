"""The third stage: a layout's lines are read, as drafts of cards or of bare totals."""
