"""Hooks that tell PyInstaller what it cannot see. It finds them through pyproject.toml."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).with_name("hooks"))]
