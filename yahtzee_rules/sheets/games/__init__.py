"""The fourth stage: the drafts of a whole file get their final names, and are put into games."""
