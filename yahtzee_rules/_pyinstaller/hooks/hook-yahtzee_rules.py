"""The reader's vocabulary and the rulebook's words are files beside the code."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("yahtzee_rules")
