"""Writers of each layout and format, independent of the package's own."""

import csv
import io
import json
from itertools import zip_longest

import openpyxl

from ..support import oracle

SPELLINGS = [
    oracle.BOXES,
    [
        *["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "3 of a kind", "4 of a kind"],
        *["Full House", "Sm. Straight", "Lg. Straight", "YAHTZEE", "Chance"],
    ],
    ["1s", "2s", "3s", "4s", "5s", "6s", "3K", "4K", "FH", "smStraight", "LS", "yahtzee", "chance"],
]


def row_per_card(cards):
    return [["Player", *next(iter(cards.values()))], *([n, *c.values()] for n, c in cards.items())]


def column_per_card(cards):
    return [list(column) for column in zip(*row_per_card(cards), strict=True)]


def row_per_box(cards):
    rows = [[name, *pair] for name, card in cards.items() for pair in card.items()]
    return [["player", "category", "score"], *rows]


def delimited(separator):
    def write(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        return text.getvalue()

    return write


def markdown(rows):
    lines = [rows[0], [":--"] * len(rows[0]), *rows[1:]]
    return "".join(f"| {' | '.join('' if c is None else str(c) for c in row)} |\n" for row in lines)


def json_rows(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])


def xlsx(rows, **other_sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for title, other_rows in other_sheets.items():
        sheet = book.create_sheet(title)
        for row in other_rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def typed(separator):
    def write(cards):
        return "\n".join(
            f"Player: {name}\n"
            + "".join(f"{k}{separator}{'' if v is None else v}\n" for k, v in card.items())
            for name, card in cards.items()
        )

    return write


def stacked_games(cards, players=4):
    """Paper cards, one game below the other."""
    names, rows = list(cards), []
    for game, at in enumerate(range(0, len(names), players), 1):
        table = column_per_card({name: cards[name] for name in names[at : at + players]})
        rows += [[f"Game {game}", *table[0][1:]], *table[1:], []]
    return rows


GRIDS = {"rows": row_per_card, "columns": column_per_card, "long": row_per_box}
FORMATS = {
    name: delimited(s) for name, s in [("csv", ","), ("ssv", ";"), ("tsv", "\t"), ("psv", "|")]
}
FORMATS |= {"markdown": markdown, "json": json_rows, "arrays": json.dumps, "xlsx": xlsx}
WRITERS = {
    f"{grid} as {form}": lambda cards, g=GRIDS[grid], f=FORMATS[form]: f(g(cards))
    for grid in GRIDS
    for form in FORMATS
} | {
    "stacked as csv": lambda cards: FORMATS["csv"](stacked_games(cards)),
    "colons": typed(": "),
    "dot leaders": typed(" ....... "),
    "equals": typed("="),
    "spaces": typed(" "),
    "keyed by name": json.dumps,
    "json lines": lambda cards: "\n".join(json.dumps({"name": n, **c}) for n, c in cards.items()),
    "nested": lambda cards: json.dumps(
        {"players": [{"name": n, "scores": c} for n, c in cards.items()]}, indent=2
    ),
}


def sections(cards, are_side_by_side):
    names, *rows = column_per_card(cards)
    upper, lower = [["Upper", *names[1:]], *rows[:6]], [["Lower", *names[1:]], *rows[6:]]
    if not are_side_by_side:
        return [*upper, [], *lower]
    return [[*(a or [None] * len(names)), None, *b] for a, b in zip_longest(upper, lower)]


TABLES = GRIDS | {
    "stacked": stacked_games,
    "side by side": lambda cards: sections(cards, True),
    "two tables": lambda cards: sections(cards, False),
}


def transposed(rows):
    return [list(column) for column in zip_longest(*rows)]


def names_across(log):
    names = next(iter(log.values()))
    return [["Date", *names], *([day, *game.values()] for day, game in log.items())]


def row_per_total(log):
    rows = [[day, *pair] for day, game in log.items() for pair in game.items()]
    return [["Date", "Player", "Score"], *rows]


def ranked_pairs(log):
    rows = []
    for day, game in log.items():
        ranked = sorted(game.items(), key=lambda pair: -pair[1])
        rows.append([day, *(cell for pair in ranked for cell in pair)])
    seats = range(1, len(rows[0]) // 2 + 1)
    return [["Date", *(f"{word} {n}" for n in seats for word in ("Player", "Score"))], *rows]


def typed_log(between_players, after_day):
    def write(log):
        return "".join(
            day + after_day + between_players.join(f"{n} {t}" for n, t in game.items()) + "\n\n"
            for day, game in log.items()
        )

    return write


LOG_TABLES = {"names across": names_across, "a row per total": row_per_total, "pairs": ranked_pairs}
LOG_TEXTS = {
    "one line": typed_log(", ", " - "),
    "blocks": typed_log("\n", "\n"),
    "json by day": json.dumps,
    "json maps": lambda log: json.dumps([{"date": d, "scores": game} for d, game in log.items()]),
    "json lists": lambda log: json.dumps(
        [
            {"date": day, "players": [{"name": n, "score": t} for n, t in game.items()]}
            for day, game in log.items()
        ]
    ),
}
LOG_WRITERS = LOG_TEXTS | {
    name: lambda log, t=t: FORMATS["csv"](t(log)) for name, t in LOG_TABLES.items()
}
