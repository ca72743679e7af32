"""Installed fonts for the letters of names that matplotlib's own font lacks."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib import font_manager

OWN_FONT = "DejaVu Sans"
# Older versions draw letters one by one from the left, which garbles Arabic or Devanagari.
_FIRST_VERSION_THAT_SHAPES = (3, 11)
# These fonts have a box for every letter.
_PLACEHOLDER_FONTS = ("Last Resort", "LastResort", ".LastResort", "Adobe Blank")


class Fonts(NamedTuple):
    families: list[str]
    # The names that cannot be drawn rightly, even with these.
    lacking: list[str]


def fonts_for(names: Sequence[str]) -> Fonts:
    families = [OWN_FONT]
    own = font_manager.get_font(font_manager.findfont(OWN_FONT))
    missing = _missing_from(own, {char for name in names for char in name if _is_drawn(char)})
    candidates = _installed_fonts()
    while missing and (candidate := next(candidates, None)):
        path, font = candidate
        still_missing = _missing_from(font, missing)
        if still_missing != missing:
            # matplotlib's list of fonts is cached, and may be older than this font.
            font_manager.fontManager.addfont(path)
            families.append(font.family_name)
            missing = still_missing
    lacking = [name for name in names if not missing.isdisjoint(name) or _is_garbled(name)]
    return Fonts(families, lacking)


def _is_drawn(char: str) -> bool:
    is_variation_selector = "\ufe00" <= char <= "\ufe0f"
    return unicodedata.category(char) != "Cf" and not is_variation_selector


def _missing_from(font: Any, chars: set[str]) -> set[str]:
    return {char for char in chars if not font.get_char_index(ord(char))}


def _installed_fonts() -> Iterator[tuple[str, Any]]:
    for path in sorted(font_manager.findSystemFonts()):
        try:
            font = font_manager.get_font(path)
        except (OSError, RuntimeError):
            # A damaged font is of no use, and nor is one of coloured pictures.
            continue
        if font.scalable and not font.family_name.startswith(_PLACEHOLDER_FONTS):
            yield path, font


def _is_garbled(name: str) -> bool:
    if matplotlib.__version_info__[:2] >= _FIRST_VERSION_THAT_SHAPES:
        return False
    return any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char) == "Mc"
        for char in name
    )
