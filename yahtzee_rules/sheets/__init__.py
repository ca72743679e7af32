"""Read the score sheets that people keep, audit them, and write cards.

>>> report = audit(read_text("Player: Ann\\nfull house: 25\\nthrees: 10"))
>>> report.cards[0].totals.grand_total, report.cards[0].findings[0].code
(35, 'impossible_score')
"""

from .entry import Entry
from .errors import SheetError
from .exporting import blank_card, export
from .findings import AuditedCard, Finding
from .ledger import Note
from .reader import read, read_text
from .report import Report, audit, tabulate
from .statistics import Stats, stats
from .statistics.figures import PlayerStats, Record
from .winners import GameResult

__all__ = [
    "AuditedCard",
    "Entry",
    "Finding",
    "GameResult",
    "Note",
    "PlayerStats",
    "Record",
    "Report",
    "SheetError",
    "Stats",
    "audit",
    "blank_card",
    "export",
    "read",
    "read_text",
    "stats",
    "tabulate",
]
