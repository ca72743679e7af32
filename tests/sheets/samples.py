"""One game in several forms, random games and logs, and short ways to read them."""

import io
from datetime import date, timedelta

from hypothesis import assume
from hypothesis import strategies as st

from yahtzee_rules import sheets

from ..support import oracle
from .layouts import FORMATS, SPELLINGS, WRITERS, column_per_card

LABELS = SPELLINGS[1]
ANN = dict(zip(LABELS, [2, 6, 12, 12, 15, 18, 24, 0, 25, 30, 40, 0, 22], strict=True))  # 241
BEN = dict(zip(LABELS, [3, 4, 9, 20, 10, 12, 19, 0, 25, 30, 0, 50, 21], strict=True))  # 203
ROWS = column_per_card({"Ann": ANN, "Ben": BEN})
PAPER = FORMATS["csv"](ROWS).replace("\r", "").replace("Player,", ",")
TYPED = WRITERS["colons"]({"Ann": ANN, "Ben": BEN}).replace("Player: ", "")
A, B = (",".join(map(str, card.values())) for card in (ANN, BEN))
HEADER = ",".join(LABELS)
NAMES = ["Ann", "Ben", "Cy"]


@st.composite
def games(draw):
    """Three finished cards, as written, with their totals. No card is the best of the others."""
    rng = draw(st.randoms(use_true_random=True))
    written, totals = {}, []
    for name in NAMES:
        rolls = [tuple(rng.choices(range(1, 7), k=5)) for _ in oracle.BOXES]
        boxes = {box: oracle.points(r, box) for box, r in zip(oracle.BOXES, rolls, strict=True)}
        bonuses = draw(st.integers(0, 1))
        if bonuses:
            boxes |= {"yahtzee": 50, "fours": 20}
        written[name] = dict(zip(LABELS, boxes.values(), strict=True))
        written[name]["Yahtzee bonus"] = bonuses * 100 or None
        totals.append((name, oracle.grand_total(boxes, bonuses)))
    columns = [[card[label] for label in LABELS] for card in written.values()]
    assume([*map(max, *columns)] not in columns)
    return written, totals


@st.composite
def logs(draw):
    """Each day with its players' totals. They are random, so that no column follows from others."""
    rng = draw(st.randoms(use_true_random=True))
    names = ["Jim", "Kate", "Tom"][: draw(st.integers(2, 3))]
    days = [date(2024, 1, 6) + timedelta(7 * week) for week in range(draw(st.integers(3, 6)))]
    totals = iter(rng.sample(range(150, 350), len(days) * len(names)))
    return {str(day): {name: next(totals) for name in names} for day in days}


def audited(contents, **options):
    return sheets.audit(sheets.read_text(contents, **options))


def stats_of(contents, **options):
    data = contents if isinstance(contents, bytes) else contents.encode()
    return sheets.stats(io.BytesIO(data), **options)


def totals(report):
    return [(card.entry.player, card.totals.grand_total) for card in report.cards]


def codes(report):
    return [finding.code for card in report.cards for finding in card.findings]


def games_in(found):
    """Each game of some statistics, as its players' totals."""
    played = [{} for _ in found.days]
    for player in found.players:
        for number, total in player.totals:
            played[number][player.player] = total
    return played
