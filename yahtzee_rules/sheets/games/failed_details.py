"""Names, games and dates whose cells hold a spreadsheet's error, or a formula with no result."""

from dataclasses import replace
from typing import TypeVar

from ..decisions import Doubt, rule
from ..details import Detail
from ..extract.drafts import Draft
from ..failures import has_failed, why_it_failed
from ..places import NO_CELL, Sheet
from ..vocabulary import Kind

_Draft = TypeVar("_Draft", bound=Draft)


def without_failed_details(draft: _Draft) -> _Draft:
    """The draft with a doubt for each such detail. It loses such a name, so that it cannot win."""
    sheet = draft.line.sheet
    if draft.is_export or sheet.has_only_cards:
        return draft
    for kind, detail in draft.details.items():
        if has_failed(detail.text, sheet) and (doubt := detail_has_failed(sheet, detail)):
            draft = replace(draft, decisions=(*draft.decisions, doubt))
            if kind is Kind.PLAYER:
                draft = replace(draft, details={**draft.details, kind: detail._replace(text="")})
    return draft


@rule
def detail_has_failed(sheet: Sheet, detail: Detail) -> Doubt | None:
    cell = detail.cells[0] if detail.cells else NO_CELL
    return Doubt(sheet.place_of(cell), why_it_failed(detail.text))
