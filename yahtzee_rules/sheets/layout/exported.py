"""A table that this package wrote. Its labels are known, so no rule is asked."""

from ..details import detail_at
from ..exports import ADDED_LABELS
from ..names import is_summary_row
from ..vocabulary import Kind, Vocabulary, squeezed
from .table import Candidate, Table

_DETAILS = {"player": Kind.PLAYER, "game": Kind.GAME, "date": Kind.DATE, "rules": Kind.RULES}
_SUMMARIES = (Kind.TOTAL, Kind.SUMMARY)


def with_exported_details(table: Table, vocabulary: Vocabulary) -> Table:
    keys = list(map(squeezed, table.header.cells))
    details = {_DETAILS[key]: at for at, key in enumerate(keys) if key in _DETAILS}
    # pandas puts its index under a blank label.
    added = [at for at, key in enumerate(keys) if key in ADDED_LABELS or not (key or at)]
    candidates = []
    for candidate in table.candidates:
        cells, ids = candidate.line.cells, candidate.line.ids
        own = {kind: detail_at(candidate.line, at) for kind, at in details.items() if cells[at]}
        other_cells = [ids[at] for at in added]
        candidate = candidate._replace(details=own, is_headed=True, other_cells=other_cells)
        kind = vocabulary[candidate.player].kind
        candidates.append(candidate._replace(role=kind) if kind in _SUMMARIES else candidate)
    return table._replace(candidates=candidates, headings=frozenset([*details.values(), *added]))


def is_exported_card(table: Table, candidate: Candidate) -> bool:
    """A row that someone added has no number after its boxes, or has a name such as Total."""
    if not table.is_export:
        return False
    after_boxes = "".join(candidate.line.cells[table.fields.last_box + 1 :][:1])
    is_json = table.header.sheet.is_json
    return after_boxes.isdigit() and (is_json or not is_summary_row(candidate.player))
