"""A sample for each of the reader's rules, and proof that the sample needs its rule."""

import importlib
import json
import pkgutil
from typing import NamedTuple

import pytest

from yahtzee_rules import sheets
from yahtzee_rules.sheets.reader import reading_of
from yahtzee_rules.sheets.results import results_of
from yahtzee_rules.sheets.statistics.sources import taken_from_results

from .commands import run
from .layouts import xlsx
from .test_account import ANN, BEN, HEADER, LABELS, PAPER, ROWS, TYPED, A, B

FINE, DOUBTED, REFUSED = 0, 1, 2


class Sample(NamedTuple):
    contents: str | bytes
    # Each game as its names and totals. A "?" stands for a name or a total that is missing.
    games: list[str]
    status: int = FINE
    options: tuple[str, ...] = ()
    # The games after following each option that the messages suggest, in their order.
    after_advice: tuple[list[str], ...] = ()


def beside(heading, cells):
    """The paper card of Ann and Ben, with one more column."""
    return "".join(f"{x},{c}\n" for x, c in zip(PAPER.splitlines(), [heading, *cells], strict=True))


def log(heading="", cells=("", "", ""), more=""):
    """Three games of Jim and Sue, with one more column and any more rows."""
    rows = ["Date,Jim,Sue", "2024-01-06,234,186", "2024-01-13,200,286", "2024-01-20,251,190"]
    return "".join(f"{x},{c}\n" for x, c in zip(rows, [heading, *cells], strict=True)) + more


def turns(heading):
    cards = {"Ann": ANN, "Ben": BEN}
    rows = [(name, *pair) for name, card in cards.items() for pair in card.items()]
    return heading + "\n" + "".join(f"{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate(rows, 1))


GAME, BONUS = ["Ann 241, Ben 203"], ["Ann 241, Ben 303"]
TWO_GAMES = ["P 241, Q 203", "R 203, S 241"]
LOG = ["Jim 234, Sue 186", "Jim 200, Sue 286", "Jim 251, Sue 190"]
WITH_MILES = [f"{game}, Miles driven {n}" for game, n in zip(LOG, [348, 288, 252], strict=True)]
LOG_ROWS = [line.split(",") for line in log().splitlines()]
NOTES = "3 May: Jim 234, Sue 186\n4 May: Jim 200, Sue 286\n5 May: Jim 251, Sue 190\n"
STANDINGS = ["Player", "Games", "Wins", "Win rate", "Average", "Best", "Worst", "Streak"]
LONG = "Date,Player,Score\n2024-01-06,Jim,234\n2024-01-06,Sue,186\n"
ANN_TYPED, BEN_TYPED = TYPED.split("\n\n")
PAIRS = list(zip(ANN.values(), BEN.values(), strict=True))
ONE_PLAYER = f"Player,{HEADER}\n"

CARDS = {
    "utf_16_without_a_mark": Sample(PAPER.encode("utf-16-le"), GAME),
    "windows_1252": Sample(PAPER.replace("Ann", "Zoë").encode("cp1252"), ["Zoë 241, Ben 203"]),
    "ignored_worksheet": Sample(xlsx(ROWS, Old=ROWS), GAME, options=("--ignore", "Old")),
    "on_a_tab_of_records": Sample(xlsx(ROWS, Records=ROWS), GAME),
    "detail_has_failed": Sample(PAPER.replace("Ann", "#REF!"), ["? 241", "Ben 203"], DOUBTED),
    "sum_was_never_calculated": Sample(xlsx([*ROWS, ["Total", "=SUM(B2:B14)+35", 203]]), GAME),
    "short_labels_are_boxes": Sample(PAPER.replace("Full House", "house"), GAME),
    "blank_label_goes_on_with_bonus": Sample(PAPER + "Yahtzee bonus,,✓\n,,100", BONUS),
    "boxes_by_their_place": Sample(PAPER.replace("Full House", "Boat"), GAME),
    "names_that_part_the_turns": Sample(turns("Turn,Kid,Box,Score"), GAME),
    "changes_every_turn": Sample(turns("Turn,Player,Box,Score"), GAME),
    "names_under_an_unknown_label": Sample(f"Kid,{HEADER}\nAnn,{A}\nBen,{B}", GAME),
    "two_fields_of_names": Sample(PAPER.replace("Ben\n", "Ben\n,Red,Blue\n"), GAME, DOUBTED),
    "numbers_count_the_lines": Sample(f",Player,{HEADER}\n1,Ann,{A}\n2,Ben,{B}", GAME),
    "numbers_count_the_games": Sample(
        f",Player,{HEADER}\n1,P,{A}\n1,Q,{B}\n2,R,{B}\n2,S,{A}", TWO_GAMES
    ),
    "one_date_for_all": Sample(",,2024-05-12\n" + PAPER, GAME),
    "one_name_heads_all_games": Sample(
        PAPER.replace(",Ann,Ben", ",,Ann\n,Game 1,Game 2"), ["Ann 241", "Ann 203"]
    ),
    "blank_name_is_the_last": Sample(
        f"Player,Game,{HEADER}\nAnn,1,{A}\n,2,{B}\nBen,1,{B}\n,2,{A}",
        ["Ann 241, Ben 203", "Ann 203, Ben 241"],
    ),
    "game_heading_stands_in_the_middle": Sample(
        ",,Game 1\n" + PAPER, ["Ann 241", "Ben 203"], DOUBTED
    ),
    "remark_is_a_name": Sample(TYPED.replace("Ben", "Big bad ben"), ["Ann 241, Big bad ben 203"]),
    "two_captions_are_names": Sample(
        ANN_TYPED.replace("Ann", "Ann\nLondon"),
        ["London 241"],
        DOUBTED,
        after_advice=(["London 241"], ["Ann 241"]),
    ),
    "names_are_those_above": Sample(
        f"Game 1\n{PAPER}\nGame 2\n{PAPER.partition('Ben')[2]}", GAME + GAME
    ),
    "dates_follow_their_games": Sample(TYPED + "\nPlayed 3 May", ["Ann 241", "Ben 203"], DOUBTED),
    "ignored_line": Sample(PAPER, ["Ben 203"], options=("--ignore", "Ann")),
    "holds_statistics": Sample("Box,Mean,Max\nAces,2.5,5\nTwos,5.1,10\nThrees,8,12", [], REFUSED),
    "holds_hints": Sample(beside("How to score", ["Add them up"] * 13), GAME),
    "shows_what_boxes_are_worth": Sample(
        beside("Par", [3, 6, 9, 12, 15, 18, 20, 20, 25, 30, 40, 50, 22]), GAME
    ),
    "best_of_the_cards": Sample(beside("Zork", map(max, PAIRS)), GAME),
    "numbers_the_boxes": Sample(beside("Zork", [5, 1, 13, 2, 7, 3, 4, 6, 8, 12, 9, 10, 11]), GAME),
    "running_sum": Sample(
        beside("Zork", [3, 7, 16, 36, 46, 58, 77, 77, 102, 132, 132, 182, 203]), GAME
    ),
    "measure_of_the_cards": Sample(beside("Zork", map(sum, PAIRS)), GAME),
    "heading_and_numbers_are_odd": Sample(beside("Average", [7.5] * 13), GAME),
    "names_the_opponent": Sample(
        f"Player,Against,{HEADER}\nP,Q,{A}\nR,S,{B}\nQ,P,{B}\nS,R,{A}", TWO_GAMES
    ),
    "parts_the_cards": Sample(
        f"Board,Player,{HEADER}\n1,P,{A}\n1,Q,{B}\n2,R,{B}\n2,S,{A}", TWO_GAMES
    ),
    "may_be_no_game": Sample(
        f"Room,Player,{HEADER}\nx,P,{A}\nx,Q,{B}\ny,R,{B}\ny,S,{A}",
        TWO_GAMES,
        DOUBTED,
        after_advice=(TWO_GAMES, ["P 241, Q 203, R 203, S 241"]),
    ),
    "dashes_are_open_boxes": Sample("Ann\nAces: 3\nTwos: -\nChance: -", ["Ann 3"]),
    "last_total_is_the_lower_one": Sample(
        PAPER.replace("3 of", "Total,65,58\n3 of") + "Total,141,145", GAME
    ),
    "total_of_several_games": Sample(PAPER + "Grand total,241,203\nTotal,900,800", GAME),
    "yahtzee_with_bonuses": Sample(PAPER.replace(",50", ",150"), BONUS),
    "cross_means_no_bonus": Sample(PAPER + "Yahtzee bonus,X,X\nTotal,241,203", GAME),
    "bonus_by_its_value": Sample(PAPER + "Bonus,,100", BONUS),
    "bonus_by_its_place": Sample(PAPER.replace("3 of", "Bonus,35,0\n3 of") + "Bonus,,1", BONUS),
    "bonuses_add_up": Sample(
        PAPER.replace(",50", ",150").replace("Twos,6,4", "Twos,6,10")
        + "Yahtzee bonus,,100\nTotal,241,444",
        ["Ann 241, Ben 444"],
    ),
    "bonus_may_be_repeated": Sample(
        PAPER.replace("Chance", "Yahtzee bonus,,100\nChance") + "Yahtzee bonus,,100", BONUS, DOUBTED
    ),
    "total_shows_a_bonus": Sample(PAPER + "Joker,,100\nTotal,241,303", BONUS),
    "could_be_a_bonus": Sample(PAPER + "Joker,,100", GAME, DOUBTED, after_advice=(BONUS, GAME)),
    "tab_is_the_name": Sample(xlsx([], Ann=[*ANN.items()], Ben=[*BEN.items()]), GAME),
    "name_has_a_winners_mark": Sample(PAPER.replace("Ann", "Ann (W)"), GAME),
    "number_in_a_name_is_the_game": Sample(
        f"{ONE_PLAYER}P 1,{A}\nQ 1,{B}\nP 2,{B}\nQ 2,{A}", ["P 241, Q 203", "P 203, Q 241"]
    ),
    "gap_may_begin_a_game": Sample(
        f"{ONE_PLAYER}P,{A}\nQ,{B}\n\nR,{B}\nS,{A}", ["P 241, Q 203, R 203, S 241"], DOUBTED
    ),
    "names_come_round_again": Sample(
        f"{ONE_PLAYER}P,{A}\nQ,{B}\nQ,{A}\nP,{B}", ["P 241, Q 203", "Q 241, P 203"]
    ),
    "heading_may_be_no_name": Sample(
        PAPER.replace("Ann", "Target"), ["Target 241, Ben 203"], DOUBTED
    ),
    "two_players_have_half_each": Sample(
        "\n".join([*ANN_TYPED.splitlines()[:7], "", "Ben", *BEN_TYPED.splitlines()[7:]]),
        ["Ann 100, Ben 145"],
    ),
    "may_be_one_card": Sample("Player,Box,Score\nAnn,1s,3\nANN.,2s,6", ["Ann 3, ANN. 6"], DOUBTED),
    "could_be_a_missing_box": Sample(
        PAPER.replace("Chance", "Quux"),
        ["Ann 219, Ben 182"],
        DOUBTED,
        after_advice=(GAME, ["Ann 219, Ben 182"]),
    ),
    "counts_all_yahtzees": Sample(PAPER + "Yahtzees,0,1", GAME),
    "could_count_more_yahtzees": Sample(
        PAPER + "Yahtzees,0,2", GAME, DOUBTED, after_advice=(GAME,)
    ),
    "could_mark_a_box_as_open": Sample(
        PAPER + "yahtzee_used,0,", GAME, DOUBTED, after_advice=(GAME,)
    ),
    "could_be_another_card": Sample(
        json.dumps({"name": "Ann", **ANN, "rival": list(BEN.values())}),
        ["Ann 241"],
        DOUBTED,
        after_advice=(["Ann 241"],),
    ),
    "note_tells_of_a_bonus": Sample(
        PAPER + "Notes,,another yahtzee", GAME, DOUBTED, after_advice=(GAME,)
    ),
    "label_has_a_number": Sample(
        BEN_TYPED.replace("YAHTZEE", "Yahtzee (x3)"), ["Ben 203"], DOUBTED
    ),
    "text_could_change_a_total": Sample(
        "Ann\nAces: 3\nand then fours were 12 I think",
        ["Ann 3"],
        DOUBTED,
        after_advice=(["Ann 3"],),
    ),
    "name_tells_of_a_bonus": Sample(
        PAPER.replace("Ben", "Ben (+100)"), ["Ann 241, Ben (+100) 203"], DOUBTED
    ),
    "name_has_no_card": Sample(
        PAPER.replace(",Ann,Ben", ",,Ann,Ben"), ["? 241", "Ann 203"], DOUBTED
    ),
    "bonus_stands_under_a_name": Sample(TYPED + "\nAnn\nYahtzee bonus: 100", BONUS, DOUBTED),
    "bonus_is_also_denied": Sample(
        PAPER + "Yahtzee bonus,0,0\nYahtzee bonus count,0,1", BONUS, DOUBTED
    ),
    "could_be_a_bare_total": Sample(
        PAPER + "Total,241,203\nGame 2,250,301", GAME, DOUBTED, after_advice=(GAME,)
    ),
    "could_name_another_card": Sample(
        f"Player: {BEN_TYPED}\nPlayer: Cy\nTotal: 203", ["Ben 203"], DOUBTED
    ),
    "date_stays_text": Sample("3/4/24\n" + PAPER, GAME),
}
LOGS = {
    "game_is_written_in_two_ways": Sample(
        LONG.replace("2024-01-06,Sue", "6 Jan 2024,Sue"), ["Jim 234", "Sue 186"], DOUBTED
    ),
    "written_standings": Sample(
        xlsx(LOG_ROWS, Table=[STANDINGS, ["Jim", 300, 200, 0.667, 228.3, 251, 200, 1]]), LOG
    ),
    "totals_without_names": Sample("2024-01-06,234,186\n2024-01-13,200,286", [], REFUSED),
    "running_numbers": Sample(log("#", [201, 202, 203]), LOG),
    "running_total": Sample(log("Zork", [234, 434, 685]), LOG),
    "is_about_a_player": Sample(log("Sue best", [330, 290, 301]), LOG),
    "hardly_changes": Sample(log("Zork", [412] * 3), LOG),
    "only_ever_grows": Sample(
        log("Zork", [130, 150, 170], "2024-02-01,180,199,190\n2024-02-02,288,205,210"),
        [*LOG, "Jim 180, Sue 199", "Jim 288, Sue 205"],
    ),
    "bonus_points": Sample(log("Yahtzee bonus", [100, 0, 200]), LOG),
    "too_high_for_games": Sample(log("Zork", [1024, 991, 1007]), LOG),
    "measure_of_other_columns": Sample(log("Zork", [420, 486, 441]), LOG),
    "running_total_of_each_player": Sample(
        "Game,Player,Total,Score\n1,Jim,234,234\n1,Sue,186,186\n2,Jim,434,200\n2,Sue,472,286",
        LOG[:2],
    ),
    "words_beside_totals_are_names": Sample(LONG.replace("Player", "Kid"), LOG[:1]),
    "guest_has_a_column_of_names": Sample(
        "Date,Jim,Guest,Guest score\n2024-01-06,234,Sue,186\n2024-01-13,200,Al,286",
        ["Jim 234, Sue 186", "Jim 200, Al 286"],
    ),
    "heading_is_no_name": Sample(
        log("Miles driven", [348, 288, 252]),
        WITH_MILES,
        DOUBTED,
        after_advice=(WITH_MILES, LOG),
    ),
    "totals_belong_to_no_one": Sample(
        "Player,Date,Game 1,Game 2,Playoff\nJim,2024-01-06,234,200,251\nSue,2024-01-06,186,286,190",
        LOG[:2],
        DOUBTED,
        after_advice=(LOG[:2],),
    ),
    "only_winners_have_totals": Sample(
        "Winner,Score\nJim,234\nJim,251", ["Jim 234", "Jim 251"], DOUBTED
    ),
    "another_column_of_totals": Sample(
        "Date,Player,Score,Total\n2024-01-06,Jim,234,254\n2024-01-06,Sue,186,196",
        LOG[:1],
        DOUBTED,
        after_advice=(LOG[:1], ["Jim 254, Sue 196"]),
    ),
    "total_stands_alone": Sample(log(more=",301"), LOG, DOUBTED),
    "total_has_no_name": Sample(LONG.replace("Sue", ""), ["Jim 234, ? 186"], DOUBTED),
    "ignored_row": Sample(log(), LOG[1:], options=("--ignore", "2024-01-06")),
    "name_is_a_figure": Sample(LONG + "2024-01-06,Total,420", LOG[:1]),
    "name_may_be_a_common_word": Sample(
        NOTES.replace("186", "186, flat 212"),
        [f"{LOG[0]}, flat 212", *LOG[1:]],
        DOUBTED,
        after_advice=(LOG,),
    ),
    "remark_has_another_total": Sample(log().replace("186", "186 (actually 236)"), LOG, DOUBTED),
    "row_of_another_game": Sample("Game,Jim,Sue\nYahtzee,234,186\nScrabble,301,350", LOG[:1]),
    "row_under_a_summary": Sample(NOTES + "\nAverages\nJim 230\nSue 220", LOG),
    "row_labelled_as_a_figure": Sample("Game,Jim,Sue\n1,234,186\n2023 average,231,204", LOG[:1]),
    "measure_of_the_rows_above": Sample(log(more=",228,221"), LOG),
    "row_of_small_numbers": Sample(log(more=",2,1"), LOG),
    "word_for_a_date": Sample(log(more="Zork,231,204"), LOG),
    "word_may_be_a_day": Sample(log(more="Christmas,231,204"), LOG, DOUBTED),
    "zero_or_excuse_means_away": Sample(
        log("Al", [199, 0, "working late"]), [f"{LOG[0]}, Al 199", *LOG[1:]]
    ),
    "no_game_gives_it": Sample(log(more="2024-02-01,2340,199"), [*LOG, "Jim ?, Sue 199"], DOUBTED),
    "remark_beside_a_total": Sample(log().replace("286", "286 (2 Yahtzees)"), LOG),
    "sorted_by_player": Sample("Player,Score\nJim,234\nJim,200\nSue,186\nSue,286", LOG[:2]),
    "games_could_part_elsewhere": Sample(
        "Player,Score\nJim,234\nSue,186\nAl,199\nSue,286\nJim,200",
        ["Jim 234, Sue 186, Al 199", "Sue 286, Jim 200"],
        DOUBTED,
    ),
    "names_do_not_pair_up": Sample(
        "Player,Score\nJim,234\nJim,200\nSue,186", ["Jim 234, Jim 200, Sue 186"], DOUBTED
    ),
    "repeats_a_game_of_cards": Sample(
        xlsx(ROWS, Log=[["Game", "Ann", "Ben"], [1, 241, 203], [2, 199, 250]]),
        [*GAME, "Ann 199, Ben 250"],
    ),
    "only_sums_up_other_games": Sample(
        xlsx(LOG_ROWS, More=[["Player", "Score"], ["Jim", 685], ["Sue", 662]]), LOG
    ),
    "stranger_plays_alone": Sample("House 417\n\n" + NOTES, LOG),
    "lone_number": Sample(xlsx(LOG_ROWS, More=[["Volume", 70]]), LOG),
    "all_totals_are_too_high": Sample(
        NOTES + "6 May: Jim 1024, Sue 991", [*LOG, "Jim 1024, Sue 991"], DOUBTED
    ),
    "name_has_a_word_too_many": Sample(
        NOTES.replace("3 May: ", "3 May: Cabin "), [f"Cabin {LOG[0]}", *LOG[1:]], DOUBTED
    ),
    "may_be_no_games": Sample(
        xlsx(LOG_ROWS, Money=[["Item", "Jim", "Sue"], ["Drinks", 135, 210]]),
        [*LOG, "Jim 135, Sue 210"],
        DOUBTED,
        after_advice=(LOG,),
    ),
    "winner_disagrees": Sample(log("Winner", ["Jim", "Jim", "J"]), LOG, DOUBTED),
    "text_could_be_a_result": Sample(
        log(more="and Jim 301 later"), LOG, DOUBTED, after_advice=(LOG,)
    ),
}
SAMPLES = CARDS | LOGS
LEFT_OUT_BY_A_GUESS = [
    "best_of_the_cards",
    "total_of_several_games",
    "measure_of_other_columns",
    "measure_of_the_rows_above",
    "word_for_a_date",
    "row_of_another_game",
    "row_under_a_summary",
    "only_sums_up_other_games",
    "stranger_plays_alone",
    "lone_number",
]


def all_rules():
    found = {}
    for module in pkgutil.walk_packages(sheets.__path__, f"{sheets.__name__}."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if getattr(getattr(value, "__code__", None), "co_name", "") == "signed":
                found[name] = value
    return found


RULES = all_rules()


@pytest.fixture
def saved(tmp_path):
    def save(contents):
        path = tmp_path / "sheet"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    return save


def games_in(path, options):
    labels = {}
    for option, value in zip(options[::2], options[1::2], strict=True):
        label, _, meaning = value.partition("=") if option == "--label" else (value, "", None)
        labels[label] = meaning
    results = results_of(reading_of(path, None, labels), strict=False, with_logs=True)
    return [
        ", ".join(f"{play.player or '?'} {play.total or '?'}" for play in game.plays)
        for game in taken_from_results(results).games
    ]


def command_for(name):
    return "score" if name in CARDS else "stats"


def test_every_rule_has_a_sample():
    assert SAMPLES.keys() == RULES.keys()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_read_rightly_and_names_its_rule(name, saved):
    sample = SAMPLES[name]
    path = saved(sample.contents)
    result = run(command_for(name), path, "--explain", *sample.options)
    assert (games_in(path, sample.options), result.status) == (sample.games, sample.status)
    assert f"[{name}]" in result.errors


def never_applies(*args, **kwargs):
    return None


@pytest.mark.parametrize("name", SAMPLES)
def test_switching_a_rule_off_changes_what_the_user_is_told(name, saved, monkeypatch):
    arguments = (command_for(name), saved(SAMPLES[name].contents), *SAMPLES[name].options)
    with_the_rule = run(*arguments)
    monkeypatch.setattr(RULES[name].__wrapped__, "__code__", never_applies.__code__)
    assert run(*arguments) != with_the_rule


@pytest.mark.parametrize("name", SAMPLES)
def test_following_each_suggested_option_gives_the_right_result(name, saved):
    sample = SAMPLES[name]
    path = saved(sample.contents)
    suggested = run(command_for(name), path, *sample.options).suggested_options()
    assert tuple(games_in(path, option) for option in suggested) == sample.after_advice
    assert [run(command_for(name), path, *option).status for option in suggested] == [FINE] * len(
        suggested
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_strict_reading_has_status_0_only_if_nothing_was_guessed(name, saved):
    sample = SAMPLES[name]
    arguments = (command_for(name), saved(sample.contents), *sample.options)
    has_guesses = bool(run(*arguments).data.get("assumed"))
    expected = max(sample.status, DOUBTED if has_guesses else FINE)
    assert run(*arguments, "--strict").status == expected


@pytest.mark.parametrize("name", LEFT_OUT_BY_A_GUESS)
def test_leaving_out_what_could_be_a_card_or_a_game_is_a_guess(name, saved):
    assert run(command_for(name), saved(SAMPLES[name].contents), "--strict").status == DOUBTED


def test_strict_reading_from_python():
    text = SAMPLES["yahtzee_with_bonuses"].contents
    report = sheets.audit(sheets.read_text(text, strict=True))
    assert [[f.code for f in card.findings] for card in report.cards] == [[], ["unread"]]
    assert report.games[0].doubt == "a cell was not understood for Ben"
    rows = [{"Jim": 234, "Sue": 186, "Al": 0}, {"Jim": 200, "Sue": 286, "Al": 199}]
    assert [len(sheets.stats(rows, strict=strict).flagged) for strict in (False, True)] == [0, 1]


def test_a_line_of_unlikely_scores_is_refused_and_can_be_ignored(saved):
    path = saved(beside("Zork", [7, 7, 7, 7, 7, 7, 41, 41, 3, 3, 3, 3, 44]))
    result = run("score", path)
    assert (result.status, result.data["games"][0]["winners"]) == (REFUSED, [])
    assert [games_in(path, option) for option in result.suggested_options()] == [GAME]


def test_a_misspelt_box_is_refused_and_can_be_labelled(saved):
    path = saved(PAPER.replace(LABELS[8], "Ful Hose"))
    label, ignore = run("score", path).suggested_options()
    assert (games_in(path, label), games_in(path, ignore)) == (GAME, ["Ann 216, Ben 178"])


def test_two_columns_that_could_hold_the_scores_are_refused_and_can_be_told_apart(saved):
    path = saved("Player,Box,A,B\nAnn,1s,1,2\nAnn,2s,4,6")
    assert [games_in(path, option) for option in run("score", path).suggested_options()] == [
        ["Ann 5"]
    ]
