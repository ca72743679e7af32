"""What the rulebook's questions answer."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from yahtzee_rules import Rules, Scorecard, judge, legal_placements, place, totals
from yahtzee_rules.cli import main
from yahtzee_rules.game import Game
from yahtzee_rules.rulebook import questions
from yahtzee_rules.rulebook.chapters import all_topics

from ..support import oracle
from ..tools import disputes_page

TOPICS = all_topics()
RULES = [
    *oracle.EDITIONS,
    "wild-joker",
    "hasbro-2016, yahtzee_bonus=50, upper_bonus=40, upper_bonus_threshold=70",
    "forced-joker, joker_after_zero=false, bonus_after_zero=true",
    "free-joker, five_of_a_kind_is_full_house=true, upper_bonus_threshold=0",
    "no-joker, yahtzee_bonus=0, upper_bonus=0",
    "no-joker, yahtzee_bonus=30",
]
WHOSE = dict(zip(oracle.EDITIONS, ["Hasbro", "Milton Bradley", "Tom", "online"], strict=True))
FIFTY = {"yahtzee": 50}
FOURS = FIFTY | {"fours": 12}
KINDS = FOURS | dict.fromkeys(oracle.KINDS, 0)
LOWER = dict.fromkeys(oracle.LOWER, 0) | FOURS | {"chance": 9}
THREE_OF_EACH = {box: 3 * face for face, box in enumerate(oracle.UPPER, 1)}


def ask(name, rules="hasbro-2016"):
    (found,) = questions(name, rules=rules)
    return found


class Engine:
    """What each answer about scoring must say: its verdict, and other words that it must hold.

    A method has the name of its question's id. Every fact in it comes from playing the move.
    """

    def __init__(self, rules):
        self.rules = Rules.named(rules)

    def move(self, boxes, box, dice="44444"):
        return judge(Scorecard(boxes, rules=self.rules), dice, box)

    def points(self, dice, box):
        return self.move({}, box, dice).points

    def scores(self, dice, box):
        return f"{dice} scores {self.points(dice, box)}"

    def totals(self, boxes):
        return totals(Scorecard(boxes, rules=self.rules))

    def upper_boxes(self):
        twos, sixes = self.points("33324", "twos"), self.points("33324", "sixes")
        return "Each", f"{self.scores('33324', 'threes')} in Threes, {twos} in Twos and {sixes} in"

    def lower_boxes(self):
        scoring = [box for box in oracle.LOWER if self.points("11346", box)]
        return "The lower section", f"All but {''.join(scoring).title()} score only"

    def three_of_a_kind(self):
        return "Three", self.scores("55521", "3k"), f"it scores {self.points('55421', '3k')}"

    def four_of_a_kind(self):
        return "Four", self.scores("22226", "4k"), f"it scores {self.points('22266', '4k')}"

    def all_five_dice(self):
        is_sum = self.points("33345", "3k") == 3 + 3 + 3 + 4 + 5
        return only_if(is_sum, "add up all five dice"), self.scores("22226", "4k")

    def more_alike(self):
        pairs = [("35555", "3k"), ("33355", "3k"), ("33333", "3k"), ("33333", "4k")]
        do_all_score = all(self.points(*pair) for pair in pairs)
        return only_if(do_all_score, "three or more dice alike"), self.scores("35555", "4k")

    def full_house(self):
        misses = self.points("22335", "fh") + self.points("14444", "fh")
        return "A Full", f"always scores {self.points('11166', 'fh')}", f"score {misses} there"

    def five_alike_full_house(self):
        points = self.points("22222", "fh")
        if points:
            return (f"counts as a Full House, for {points}",)
        return ("While your Yahtzee box is open, five alike is not a Full House, and scores 0",)

    def small_straight(self):
        return "A Small", f"and scores {self.points('12334', 'ss')}"

    def large_straight(self):
        gap = self.points("13456", "ls")
        return "A Large", f"and scores {self.points('23456', 'ls')}", f"it scores {gap}"

    def large_as_small(self):
        return (f"may go in Small Straight, if that box is open, for {self.points('23456', 'ss')}",)

    def straight_gaps(self):
        wraps = self.points("56123", "ls") or self.points("56122", "ss")
        return (only_if(not wraps, "1 does not follow 6"),)

    def five_alike_straight(self):
        return (f"is open, five alike is not a straight, and scores {self.points('22222', 'ls')}",)

    def dice_order(self):
        differs = self.points("54231", "ls") != self.points("12345", "ls")
        return only_if(
            not differs, "Only the five faces count"
        ), f"for {self.points('54231', 'ls')}"

    def yahtzee(self):
        return "A Yahtzee", f"scores {self.points('66666', 'yahtzee')}"

    def chance(self):
        return "Chance", self.scores("14566", "chance")

    def pairs(self):
        scores = any(self.points("22335", box) for box in oracle.LOWER[:-1])
        return (only_if(not scores, "no box for a pair or for two pairs"),)

    def wild_face(self):
        is_wild = any(self.points(f"4444{face}", "yahtzee") for face in "12356")
        return (only_if(not is_wild, "none is wild"),)

    def free_choice(self):
        is_free = len(self.move(FIFTY, "fh", "33355").alternatives) == 12
        return (only_if(is_free, "but an extra Yahtzee may go in any open box"),)

    def any_order(self):
        return (only_if(all(self.move({}, box, "12346") for box in oracle.BOXES), "in any order"),)

    def box_once(self):
        return (only_if(not self.move({"aces": 0}, "aces", "11123"), "filled only once"),)

    def zero_by_choice(self):
        return (only_if(self.move({}, "aces", "23456"), "may take a zero in any open box"),)

    def zero_instead(self):
        return (only_if(self.points("23456", "chance"), "Chance never holds 0"),)

    def upper_bonus(self):
        best = self.totals({box: 5 * face for face, box in enumerate(oracle.UPPER, 1)})
        if not best.upper_bonus:
            return ("These rules have no upper bonus",)
        needed = self.totals({}).upper_bonus_needed
        return (f"The upper bonus is {best.upper_bonus} points, for {needed} or more",)

    def exactly_63(self):
        if not self.rules.upper_bonus:
            return ("no upper bonus",)
        is_earned = self.totals(THREE_OF_EACH).upper_bonus
        return ("exactly 63 is enough" if is_earned else "63 is too little",)

    def toward_63(self):
        card = place(Scorecard(FIFTY | {"chance": 30}, rules=self.rules), "66666", "sixes")
        if not self.rules.upper_bonus:
            return ("no upper bonus",)
        return (only_if(totals(card).upper == 30, "Only the points written in Aces to Sixes"),)

    def adding_up(self):
        best = self.totals({box: 5 * face for face, box in enumerate(oracle.UPPER, 1)})
        bonuses = best.upper_bonus, self.move(FIFTY, "fours").yahtzee_bonus
        return "the sum of all 13 boxes", *(f"plus {bonus} " for bonus in bonuses if bonus)

    def other_scores(self):
        card = Scorecard(rules=self.rules)
        for dice, box in [("13355", "chance"), ("22333", "fh"), ("44666", "3k")]:
            card = place(card, dice, box)
        points = totals(card).grand_total - totals(card).upper_bonus
        return (only_if(points == 17 + 25 + 26, "only from the 13 boxes"),)

    def highest(self):
        card = place(Scorecard(rules=self.rules), "66666", "yahtzee")
        for face, box in zip("123456666666", card.open_boxes, strict=True):
            ordinary = {"full_house": "22333", "small_straight": "12345", "large_straight": "12345"}
            cards = [place(card, dice, box) for dice in (face * 5, ordinary.get(box, face * 5))]
            card = max(cards, key=lambda each: totals(each).grand_total)
        return (f"The highest total is {totals(card).grand_total:,}.",)

    def lowest(self):
        worst = self.totals(dict.fromkeys(oracle.BOXES, 0) | {"chance": 5})
        return (f"The lowest total is {worst.grand_total}.",)

    def first_yahtzee(self):
        is_free = len(self.move({}, "chance").alternatives) == 13
        return (only_if(is_free, "While your Yahtzee box is open, five alike may go in any"),)

    def yahtzee_bonus(self):
        bonus = self.move(FIFTY, "fours").yahtzee_bonus
        if not bonus:
            return "scores only in a box", "no Yahtzee bonus"
        holds = "50 or 0" if self.move({"yahtzee": 0}, "fours").yahtzee_bonus else "50"
        return "Each", f"bonus of {bonus}, if your Yahtzee box holds {holds}."

    def chips(self):
        bonus = self.move(FIFTY, "fours").yahtzee_bonus
        return "marks one Yahtzee bonus", f"worth {bonus} " if bonus else "no Yahtzee bonus"

    def bonus_and_box(self):
        move = self.move(FIFTY, "fours")
        bonus = f"of {move.yahtzee_bonus} " if move.yahtzee_bonus else "no bonus"
        return only_if(move.points, "must fill one open box"), bonus

    def bonus_after_zero(self):
        bonus = self.move({"yahtzee": 0}, "fours").yahtzee_bonus
        return (f"still earns the bonus of {bonus}." if bonus else "no Yahtzee bonus",)

    def bonus_cap(self):
        card = Scorecard(FIFTY, rules=self.rules)
        while not card.is_complete:
            card = place(card, "44444", next(iter(legal_placements(card, "44444"))))
        earned = totals(card).yahtzee_bonus
        if not earned:
            return ("no Yahtzee bonus",)
        return "no cap", f"earns {earned // 12}.", f"room for {card.yahtzee_bonuses}"

    def another_turn(self):
        card = Scorecard(FIFTY, rules=self.rules)
        game = Game.from_cards({"Ann": card, "Ben": card}).roll(faces="44444").place("fours")
        return (only_if(game.player == "Ben", "gives no extra turn"),)

    def joker(self):
        phrases = {
            "matching_upper": "(1) the matching upper box",
            "of_a_kind": "(2) Three or Four of a Kind",
            "any_lower": ") any lower box, with Joker values",
            "zero_upper": ") 0 in any upper box",
            "any_box": "any box, without Joker values",
            "any_box_as_joker": "any box, with Joker values",
        }
        steps = [self.move(boxes, "aces").step for boxes in (FIFTY, FOURS, KINDS, LOWER)]
        return [phrases[step] for step in steps]

    def joker_upper_first(self):
        is_forced = list(self.move(FIFTY, "fours").alternatives) == ["fours"]
        return ("must go in its matching upper box" if is_forced else "may go in any open box",)

    def as_a_pattern(self, boxes):
        house, small, large = (self.move(boxes, box).points for box in ("fh", "ss", "ls"))
        if not house + small + large:
            return "scores 0 as a straight or Full House"
        return f"{house} in Full House, {small} in Small Straight or {large} in Large Straight"

    def joker_upper_open(self):
        if self.move(FIFTY, "ls"):
            return (f"{self.as_a_pattern(FIFTY)} while its matching upper box is open",)
        return ("may not be a straight or Full House while its matching upper box is open",)

    def joker_upper_filled(self):
        if self.move(FOURS, "ls"):
            return (f"{self.as_a_pattern(FOURS)} when its matching upper box is filled",)
        return "Three of a Kind and Four of a Kind are all filled", self.as_a_pattern(KINDS)

    def joker_dump(self):
        assert self.move(LOWER, "aces")
        if self.move(FOURS, "aces") or self.move(KINDS, "aces"):
            return ("may take a zero in any open upper box",)
        return ("only if its matching upper box and every lower box are filled",)

    def bonus_on_zero(self):
        bonus = self.move(LOWER, "aces").yahtzee_bonus
        return (f"bonus of {bonus} even if it scores 0" if bonus else "no Yahtzee bonus",)

    def joker_after_zero(self):
        is_joker = self.move(KINDS | {"yahtzee": 0}, "ls").points
        return ("the Joker rule applies" if is_joker else "is no Joker",)


def only_if(fact, words):
    """The words of an answer that is the same under all rules, and so must be true under these."""
    assert fact
    return words


SCORING_CHAPTERS = ["The boxes", "The upper bonus and the totals", "Extra Yahtzees"]
ABOUT_SCORING = [
    *(name for name, topic in TOPICS.items() if topic.chapter in SCORING_CHAPTERS),
    *["free-choice", "any-order", "box-once", "zero-by-choice", "zero-instead"],
]


# That source says nothing of where an extra Yahtzee goes, or of a zero.
NOT_IN_ONLINE_GAMES = [
    *(name for name in TOPICS if name.startswith("joker")),
    *["yahtzee-bonus", "bonus-and-box", "bonus-after-zero", "bonus-on-zero"],
]


def claims(name, rules):
    return getattr(Engine(rules), name.replace("-", "_"))()


@pytest.mark.parametrize("name", ABOUT_SCORING)
def test_every_answer_about_scoring_agrees_with_the_engine(name):
    for rules in RULES:
        answer = ask(name, rules).answer.splitlines()[0]
        assert [phrase for phrase in claims(name, rules) if phrase not in answer] == [], rules


@pytest.mark.parametrize("name", ABOUT_SCORING)
def test_an_answer_says_whose_each_verdict_is(name):
    for rules in oracle.EDITIONS:
        lines = ask(name, rules).answer.splitlines()
        is_shared = not lines[0].startswith("Under ")
        assert is_shared or lines[0].startswith(f"Under {rules} (")
        for edition, whose in WHOSE.items():
            (line,) = [line for line in lines if is_shared or f" {edition} ({whose}" in line]
            assert claims(name, edition)[0] in line


@pytest.mark.parametrize("rules", RULES)
def test_every_verdict_is_a_statement_that_stands_alone(rules):
    for found in questions(rules=rules):
        for line in found.answer.splitlines():
            verdict = re.sub("^(Under .*?|Without house rules): ", "", line)
            assert not re.match(r"(Yes|No|It|They|Those|That|Both|Then)\b", verdict), found.id


@pytest.mark.parametrize("rules", oracle.EDITIONS)
@pytest.mark.parametrize(
    ("name", "boxes", "box"),
    [
        ("joker-upper-first", FIFTY, "chance"),
        ("joker-upper-filled", FOURS, "ls"),
        ("bonus-on-zero", LOWER, "aces"),
    ],
)
def test_a_question_has_the_standing_of_its_ruling(name, boxes, box, rules):
    is_inferred = Engine(rules).move(boxes, box).inferred
    assert ask(name, rules).basis == ("inferred" if is_inferred else "stated")


@pytest.mark.parametrize(
    ("name", "rules", "basis", "source"),
    [
        ("reroll-kept", "no-joker", "stated", "E0950, page 2"),
        ("joker", "forced-joker", "stated", "E0950, page 6"),
        ("joker-after-zero", "hasbro-2016", "inferred", "00950"),
        ("joker-after-zero", "forced-joker", "stated", "E0950, page 6"),
        ("joker", "hasbro-2016", "stated", "00950, seen in extracts"),
        *((name, "hasbro-2016", "stated", "page 2") for name in ["cup", "announce", "turn-over"]),
        *((name, "no-joker", "inferred", "online games") for name in NOT_IN_ONLINE_GAMES),
        ("bonus-cap", "no-joker", "stated", "the 100 for each further Yahtzee and no more"),
        ("zero-instead", "forced-joker", "inferred", "E0950, page 2"),
        ("cocked-die", "hasbro-2016", "not covered", "says nothing"),
        ("tie", "hasbro-2016", "not covered", "no edition"),
        ("joker-upper-open", "wild-joker, upper_bonus=0", "house rule", "wild-joker, which"),
        ("yahtzee-bonus", "no-joker, yahtzee_bonus=50", "house rule", "yahtzee_bonus=50"),
        ("bonus-cap", "no-joker, yahtzee_bonus=50", "stated", "house rule yahtzee_bonus=50"),
        ("chance", "wild-joker, yahtzee_bonus=50", "stated", "E0950, page 5"),
    ],
)
def test_what_an_answer_rests_on(name, rules, basis, source):
    found = ask(name, rules)
    assert (found.basis, source in found.source) == (basis, True)


def test_a_suggestion_is_ours_and_comes_only_where_no_source_speaks():
    for found in questions():
        has_suggestion = "Our suggestion, which is no rule" in found.answer
        assert has_suggestion == (found.basis == "not covered" and found.id != "other-games")


@pytest.mark.parametrize("name", ["joker", "joker-upper-first", "joker-upper-open", "joker-dump"])
def test_an_answer_on_the_joker_says_if_a_zero_lifts_it(name):
    assert "no Joker after a zero" in ask(name, "forced-joker, joker_after_zero=false").answer
    assert "after a zero" not in ask(name, "forced-joker").answer


def test_no_steps_are_said_to_bind_where_a_house_rule_lifts_them():
    assert "bind" not in ask("joker-after-zero", "hasbro-2016, joker_after_zero=false").answer


def test_the_manual_has_the_text_of_the_command():
    assert disputes_page.PAGE.read_text("utf-8") == disputes_page.page()


def test_the_command(capsys):
    def run(*arguments):
        return main(["rules", *arguments]), capsys.readouterr().out

    status, out = run("die", "fell", "off", "the", "table")
    assert (status, out.splitlines()[0]) == (0, "Does a die that falls off the table count?")
    status, out = run()
    assert (status, re.findall(r"(?m)^  (\S+)", out)) == (0, list(TOPICS))
    status, out = run("odds", "of", "a", "full", "house\x1b[2J")
    assert (status, out.startswith("No question here fits"), "\x1b" in out) == (1, True, False)
    data = json.loads(run("who starts in the 1996 game", "--json", "--rules=no-joker")[1])
    assert data["rules"] == "forced-joker"
    status, out = run("tie", "--json", "--rules=Forced Joker")
    data = json.loads(out)
    assert (status, data["rules"]) == (0, "forced-joker")
    assert list(data["questions"][0]) == ["id", "question", "answer", "source", "basis"]
    status, out = run("xyzzy", "--json")
    assert (status, json.loads(out)["questions"]) == (1, [])
    assert run("tie", "--rules=all")[0] == 2


def test_a_question_at_the_prompt_of_play_is_answered_under_the_rules_of_the_game(run):
    typed = "\nrules joker-upper-filled\nRules xyzzy\nrules\nquit\n"
    status, out, _ = run("play", "Ann", "--rules=Milton Bradley", "--save=game.json", stdin=typed)
    assert (status, len(Game.from_json(Path("game.json").read_text()).history)) == (0, 1)
    assert ask("joker-upper-filled", "forced-joker").answer.splitlines()[0] in out
    assert "No question here fits 'xyzzy'" in out


@pytest.mark.parametrize("rules", [*oracle.EDITIONS, "wild-joker"])
def test_play_rolls_off_as_the_answer_says(run, rules):
    count = 1 if "rolls one die" in ask("who-starts", rules).answer.splitlines()[0] else 5
    assert (count == 1) == (rules == "hasbro-2016")
    out = run("play", "Ann", "Ben", "Cy", "--seed=1", "--rules", rules, stdin="quit\n")[1]
    sums = re.findall(r"(?:Ann|Ben|Cy) (\d+)", re.search("Roll-off.*", out)[0])
    assert {count <= int(each) <= 6 * count for each in sums} == {True}
    assert (max(map(int, sums)) > 6) == (count == 5)


@pytest.mark.parametrize("words", ["joker rule", "can I take a full house with five 3s"])
def test_an_answer_in_play_fits_on_the_screen(run, words):
    out = run("play", "Ann", stdin=f"rules {words}\nquit\n")[1]
    reply = out.rpartition("\nTotal")[2].splitlines()[1:]
    assert "To ask that, type: rules " in reply[-2]
    assert sum(len(textwrap.wrap(line, 80, subsequent_indent="  ")) for line in reply) <= 24


def test_an_edition_with_the_same_verdict_is_not_said_to_differ(run):
    out = run("play", "Ann", "--rules=1996", stdin="rules who-starts\nquit\n")[1]
    assert "This differs under hasbro-2016 (Hasbro).\n" in out
