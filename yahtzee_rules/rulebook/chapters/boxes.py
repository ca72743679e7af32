"""What each box needs and scores. The numbers come from `score`."""

from ..._support.text import listed
from ...category import LOWER_BOXES, Category
from ...joker import STEPS
from ...rules import Rules
from ...scoring import score
from ...wording.sources import BOX_PAGES, GUIDE, in_booklet
from ..topic import Answer, Chapter

CHAPTER = Chapter("The boxes")


def _page_of(box: Category) -> str:
    return in_booklet(BOX_PAGES[box])


CHAPTER.add(
    "upper-boxes",
    "What do Aces, Twos, Threes, Fours, Fives and Sixes score?",
    Answer(
        verdict="Each upper box adds up only the dice that show its face, however many there are.",
        why=f"Aces are ones. 33324 scores {score('33324', 'threes')} in Threes, "
        f"{score('33324', 'twos')} in Twos and {score('33324', 'sixes')} in Sixes. You do not need "
        "three of the face.",
        source=_page_of(Category.ACES),
    ),
)
CHAPTER.add(
    "lower-boxes",
    "Which boxes are in the lower section?",
    Answer(
        verdict=f"The lower section is {listed(box.label for box in LOWER_BOXES)}.",
        why="All but Chance score only for their own combination, and get 0 without it.",
        source=in_booklet("pages 3 to 5"),
    ),
)
CHAPTER.add(
    "three-of-a-kind",
    "What does Three of a Kind score?",
    Answer(
        verdict="Three of a Kind scores the sum of all five dice, if at least three are alike.",
        why=f"So 55521 scores {score('55521', 'three of a kind')}, not just the three 5s. With "
        "fewer than three alike it scores 0.",
        source=_page_of(Category.THREE_OF_A_KIND),
    ),
)
CHAPTER.add(
    "four-of-a-kind",
    "What does Four of a Kind score?",
    Answer(
        verdict="Four of a Kind scores the sum of all five dice, if at least four are alike.",
        why=f"So 22226 scores {score('22226', 'four of a kind')}, not just the four 2s. With "
        "fewer than four alike it scores 0.",
        source=_page_of(Category.FOUR_OF_A_KIND),
    ),
)
CHAPTER.add(
    "all-five-dice",
    "Do Three and Four of a Kind count all five dice?",
    Answer(
        verdict="Yes, both boxes add up all five dice, not just those that match.",
        why=f"33345 scores {score('33345', 'three of a kind')} in Three of a Kind, and 22226 "
        f"scores {score('22226', 'four of a kind')} in Four of a Kind.",
        source=in_booklet("pages 3 and 4"),
    ),
)
CHAPTER.add(
    "more-alike",
    "May more dice be alike than Three or Four of a Kind needs?",
    Answer(
        verdict="Yes, those boxes need at least three, or at least four, alike.",
        why="Four alike or a Full House may go in Three of a Kind, and five alike fits both. "
        f"35555 scores {score('35555', 'three of a kind')} in either. Only the Joker rule for an "
        "extra Yahtzee can narrow your choice.",
        source=_page_of(Category.FOUR_OF_A_KIND),
    ),
)


@CHAPTER.answers("full-house", "What is a Full House, and what does it score?")
def _full_house(rules: Rules) -> Answer:
    why = "The faces do not matter. Two pairs, or four alike and one other, score 0 there."
    if score("22222", Category.FULL_HOUSE, rules=rules):
        why += " By house rule, five alike counts as a Full House too."
    return Answer(
        verdict="A Full House is three of one face and two of another, and always scores "
        f"{score('33355', 'full house')}.",
        why=why,
        source=_page_of(Category.FULL_HOUSE),
    )


def _joker_exception(rules: Rules) -> str:
    if any(step.has_joker_values for step in STEPS[rules.joker]):
        return "Only an extra Yahtzee can score there, where the Joker rule lets it."
    return "This edition has no Joker to change that."


@CHAPTER.answers("five-alike-full-house", "Is five alike a Full House?")
def _five_alike_full_house(rules: Rules) -> Answer:
    source = in_booklet("pages 4 and 6")
    if points := score("22222", Category.FULL_HOUSE, rules=rules):
        return Answer(
            verdict=f"Yes, five alike counts as a Full House, for {points}.",
            why="An extra Yahtzee must still follow any Joker rule.",
            source=source,
        )
    return Answer(
        verdict="No, five alike is not a Full House, and as an ordinary roll it scores 0 there.",
        why=f"A Full House needs two different faces. {_joker_exception(rules)}",
        source=source,
    )


CHAPTER.add(
    "small-straight",
    "What is a Small Straight, and what does it score?",
    Answer(
        verdict="A Small Straight is four faces in a row, and scores "
        f"{score('12346', 'small straight')}.",
        why="That is 1234, 2345 or 3456. The fifth die may show anything, so 12334 is one.",
        source=_page_of(Category.SMALL_STRAIGHT),
    ),
)
CHAPTER.add(
    "large-straight",
    "What is a Large Straight, and what does it score?",
    Answer(
        verdict="A Large Straight is five faces in a row, and scores "
        f"{score('12345', 'large straight')}.",
        why="That is 12345 or 23456. With a gap, as in 13456, or a die short, it scores 0.",
        source=_page_of(Category.LARGE_STRAIGHT),
    ),
)
CHAPTER.add(
    "large-as-small",
    "May a Large Straight go in Small Straight?",
    Answer(
        verdict="Yes, a Large Straight may go in Small Straight, for "
        f"{score('12345', 'small straight')}.",
        why="It holds four faces in a row. The Large Straight box need not be filled first.",
        source=_page_of(Category.LARGE_STRAIGHT),
    ),
)
CHAPTER.add(
    "straight-gaps",
    "May a straight skip a face, or wrap around from 6 to 1?",
    Answer(
        verdict="No, a straight has no gap, and 1 does not follow 6.",
        why="The only runs are 1234, 2345 and 3456 for a Small Straight, and 12345 and 23456 for "
        "a Large one.",
        source=in_booklet("pages 4 and 5"),
    ),
)


@CHAPTER.answers("five-alike-straight", "Is five alike a straight?")
def _five_alike_straight(rules: Rules) -> Answer:
    return Answer(
        verdict="No, five alike is not a straight, and as an ordinary roll it scores 0 there.",
        why=_joker_exception(rules),
        source=in_booklet("pages 4 to 6"),
    )


CHAPTER.add(
    "dice-order",
    "Does the order of the dice matter?",
    Answer(
        verdict="No, only the five faces count, not how they lie or which came first.",
        why=f"54231 is as good a Large Straight as 12345, for {score('54231', 'large straight')}.",
        source=in_booklet("pages 3 to 5"),
        basis="inferred",
    ),
)
CHAPTER.add(
    "yahtzee",
    "What is a Yahtzee, and what does it score?",
    Answer(
        verdict="A Yahtzee is five dice alike, and scores "
        f"{score('11111', 'yahtzee')} in the Yahtzee box.",
        why="Four alike is not enough. Neither the face nor the number of rolls matters, so five "
        "1s are worth as much there as five 6s. In their upper box they are added up, so five 6s "
        f"score {score('66666', 'sixes')} in Sixes.",
        source=_page_of(Category.YAHTZEE),
    ),
)
CHAPTER.add(
    "chance",
    "What does Chance score?",
    Answer(
        verdict="Chance scores the sum of all five dice, whatever they show.",
        why=f"14566 scores {score('14566', 'chance')}. You may use it in any round and for any "
        "roll, but only once. Only the Joker rule can keep an extra Yahtzee out of it.",
        source=_page_of(Category.CHANCE),
    ),
)
CHAPTER.add(
    "pairs",
    "Is there a box for a pair, or for two pairs?",
    Answer(
        verdict="No, Yahtzee has no box for a pair or for two pairs.",
        why="Two pairs are not a Full House. Such a roll scores only in the upper boxes or in "
        "Chance, unless it also holds a straight.",
        source=f"{in_booklet('pages 3 to 5')}; {GUIDE}",
    ),
)
CHAPTER.add(
    "wild-face",
    "Is any face wild?",
    Answer(
        verdict="No, every die counts as the face that it shows.",
        why="A Joker is a whole roll, an extra Yahtzee, and never a single die.",
        source=in_booklet("pages 3 to 6"),
        basis="inferred",
    ),
)
