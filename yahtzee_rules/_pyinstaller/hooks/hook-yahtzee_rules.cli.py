"""The command imports each subcommand by its name."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules("yahtzee_rules.cli.commands")
