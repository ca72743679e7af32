"""Text as a grid. It is cut into cells in the way that shows most boxes, or else most totals."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from ..cells import is_total, totals_in
from ..errors import check_size
from ..exports import export_separator
from ..places import Grid, Sheet
from ..vocabulary import SURE_BOXES, Vocabulary
from .rows import lines_of, table_grid, typed_grid
from .tables import aligned_cells, aligned_rows, delimited_rows, markdown_cells
from .typed import typed_rows

_SEPARATORS = ",;\t|"
# These part cells only where a header shows it. Elsewhere they are just typing.
_RARE_SEPARATORS = " :"
_BOXES_IN_A_HEADER = 10
_TYPED, _ALIGNED, _MARKDOWN = "typed lines", "columns lined up with spaces", "a Markdown table"
_SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_SEPARATOR_NAMES |= {" ": "spaces", ":": "colons"}

_SAMPLE_LINES, _SAMPLE_CELLS, _SAMPLE_CHARACTERS = 200, 100, 200_000
_FRAME = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-") | dict.fromkeys("│┃║┆┊", "|")
)
_MARKDOWN_RULE = re.compile(r"(?m)^(?=[^\n]*[|+])(?=[^\n]*-)[ \t|:+-]+$")
_EXCEL_HINT = re.compile(r'(?i)\A"?sep=."?[,;]*(?=\n)')


def text_grid(source: str, text: str, vocabulary: Vocabulary) -> Grid:
    check_size(source, text.count("\n"), max(map(text.count, _SEPARATORS)))
    text = _EXCEL_HINT.sub("", text)
    # In an export a name may look like anything, even like typed scores or a frame.
    own_separator = export_separator(text[:_SAMPLE_CHARACTERS].partition("\n")[0])
    if not own_separator:
        text = _without_frames(text)
    sample = [x.strip("\n") for x in islice(lines_of(text[:_SAMPLE_CHARACTERS]), _SAMPLE_LINES)]
    form = own_separator or _likeliest_form(sample, vocabulary)
    if form == "|" and _MARKDOWN_RULE.search(text):
        form = _MARKDOWN
    if form == _TYPED:
        return typed_grid(Sheet(source, form=form), enumerate(lines_of(text), 1), vocabulary)
    rows: Iterable[Sequence[str]]
    if form == _MARKDOWN:
        rows = map(markdown_cells, lines_of(text))
    elif form == _ALIGNED:
        rows = aligned_rows(source, text)
    else:
        rows = delimited_rows(source, text, form)
        form = f"cells between {_SEPARATOR_NAMES[form]}"
    has_one_header = bool(own_separator) and text.count("Findings") == 1
    sheet = Sheet(source, form=form, is_keyed=has_one_header)
    return table_grid(sheet, enumerate(rows, 1), vocabulary)


def _without_frames(text: str) -> str:
    if not text.isascii() and re.search("(?m)^ *[\u2500-\u257f]", text):
        text = text.translate(_FRAME)
    if "|" in text:
        # A frame with no divider inside holds typed lines.
        text = re.sub(r"(?m)^ *\|([^|\n]*)\| *$", r"\1", text)
    return text


def _likeliest_form(lines: list[str], vocabulary: Vocabulary) -> str:
    """A separator, or the name of another form."""
    form, boxes = _form_with_most_boxes(lines, vocabulary)
    lines_with_totals = [line for line in lines if totals_in(line)]
    if boxes >= SURE_BOXES or boxes > len(lines_with_totals) or not lines_with_totals:
        return form
    return _form_with_most_totals(lines_with_totals)


def _form_with_most_boxes(lines: list[str], vocabulary: Vocabulary) -> tuple[str, int]:
    shown = {s: _count_boxes((x.split(s) for x in lines), vocabulary) for s in _SEPARATORS}
    shown |= {s: _boxes_in_a_header(lines, s, vocabulary) for s in _RARE_SEPARATORS}
    separator = max(shown, key=shown.__getitem__)
    delimited = shown[separator]
    typed = _boxes_when_typed(lines, delimited, vocabulary)
    aligned = _boxes_when_aligned(lines, typed, vocabulary)
    if aligned > delimited or (separator == " " and aligned == delimited):
        return _ALIGNED, aligned
    if separator == "|" and delimited and any(map(_MARKDOWN_RULE.match, lines)):
        return separator, delimited
    if typed > delimited or (separator == "\t" and _is_tabbed_typing(lines)):
        return _TYPED, typed
    return separator, delimited


def _boxes_when_typed(lines: list[str], delimited: int, vocabulary: Vocabulary) -> int:
    items = [row for line in lines for row in typed_rows(line.strip(), vocabulary)]
    boxes = _count_boxes(items, vocabulary)
    # "Aces = 1, Twos = 2" are two scores, though each could be a printed label. So they win a tie.
    has_several_on_a_line = len(items) > 2 * len(lines)
    return boxes + 1 if has_several_on_a_line and boxes >= delimited else boxes


def _count_boxes(
    rows: Iterable[Sequence[str]], vocabulary: Vocabulary, least_cells: int = 2
) -> int:
    cells = (cell for row in rows if len(row) >= least_cells for cell in row[:_SAMPLE_CELLS])
    return sum(vocabulary.box(cell.strip()) is not None for cell in cells)


def _boxes_in_a_header(lines: list[str], separator: str, vocabulary: Vocabulary) -> int:
    headers = [line for line in lines if not re.search(r"\b\d+\b|[,;\t|]", line)]
    most = max((_count_boxes([x.split(separator)], vocabulary) for x in headers), default=0)
    return most if most >= _BOXES_IN_A_HEADER else 0


def _boxes_when_aligned(lines: list[str], typed: int, vocabulary: Vocabulary) -> int:
    """A label and one score are a typed line too, so only wider rows tell of columns."""
    rows = [[cell[0] for cell in aligned_cells(line)] for line in lines]
    wide_rows_with_boxes = [bool(_count_boxes([row], vocabulary)) for row in rows if len(row) > 2]
    has_row_of_names = not all(wide_rows_with_boxes)
    boxes = _count_boxes(rows, vocabulary, least_cells=2 if has_row_of_names else 3)
    return boxes if boxes >= typed or any(wide_rows_with_boxes) else 0


def _is_tabbed_typing(lines: list[str]) -> bool:
    """Whether tabs only line up the values of "Aces:" and "Full House:"."""
    tabbed = [line.strip() for line in lines if "\t" in line.strip()]
    return all(re.fullmatch(r"[^\t]+:\s++[^\t]+", line) for line in tabbed)


def _form_with_most_totals(lines: list[str]) -> str:
    """The form that gives the totals cells of their own on most of these lines."""
    cuts = {separator: [line.split(separator) for line in lines] for separator in _SEPARATORS}
    cuts[_ALIGNED] = [[cell[0] for cell in aligned_cells(line)] for line in lines]
    clean_rows = {form: sum(map(_has_totals_apart, rows)) for form, rows in cuts.items()}
    form = max(clean_rows, key=clean_rows.__getitem__)
    return form if clean_rows[form] * 2 > len(lines) else _TYPED


def _has_totals_apart(row: list[str]) -> bool:
    """Whether a total has a cell to itself. "Jim: 234, 200" is typed, whatever follows it."""
    cells = [cell.strip(' "*') for cell in row[:_SAMPLE_CELLS]]
    if len(cells) < 2 or (totals_in(cells[0]) and not is_total(cells[0])):
        return False
    return any(is_total(cell) and len(totals_in(cell)) == 1 for cell in cells)
