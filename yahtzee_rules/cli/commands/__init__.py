"""A module for each subcommand, with a `run` that returns the exit status."""
