"""What each box needs and scores. The numbers come from `score`."""

from ..._prose.sources import BOX_PAGES, GUIDE, in_booklet
from ..._support.text import listed
from ...category import LOWER_BOXES, Category
from ...rules import Rules
from ...scoring import score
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
        verdict="When enough dice are alike, Three of a Kind and Four of a Kind add up all five "
        "dice, and not just those that match.",
        why=f"33345 scores {score('33345', 'three of a kind')} in Three of a Kind, and 22226 "
        f"scores {score('22226', 'four of a kind')} in Four of a Kind.",
        source=in_booklet("pages 3 and 4"),
    ),
)
CHAPTER.add(
    "more-alike",
    "May more dice be alike than Three or Four of a Kind needs?",
    Answer(
        verdict="Three of a Kind takes three or more dice alike, and Four of a Kind four or more.",
        why="Four alike or a Full House may go in Three of a Kind, and five alike fits both. "
        f"35555 scores {score('35555', 'three of a kind')} in either. An extra Yahtzee must "
        "still follow any Joker rule.",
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
        f"{score('33355', 'full house')} in that box.",
        why=why,
        source=_page_of(Category.FULL_HOUSE),
    )


def _five_alike_is_not(pattern: str, box: Category, pages: str) -> Answer:
    return Answer(
        verdict=f"While your Yahtzee box is open, five alike is not {pattern}, and scores "
        f"{score('22222', box)} as one.",
        why="Once that box is filled, five alike is an extra Yahtzee, which can stand in for "
        f"{pattern} only where the edition's Joker rule lets it.",
        source=in_booklet(pages),
    )


@CHAPTER.answers("five-alike-full-house", "Is five alike a Full House?")
def _five_alike_full_house(rules: Rules) -> Answer:
    if points := score("22222", Category.FULL_HOUSE, rules=rules):
        return Answer(
            verdict=f"Five alike counts as a Full House, for {points}.",
            why="An extra Yahtzee must still follow any Joker rule.",
            source=in_booklet("pages 4 and 6"),
        )
    return _five_alike_is_not("a Full House", Category.FULL_HOUSE, "pages 4 and 6")


CHAPTER.add(
    "small-straight",
    "What is a Small Straight, and what does it score?",
    Answer(
        verdict="A Small Straight is four faces in a row, and scores "
        f"{score('12346', 'small straight')} in that box.",
        why="That is 1234, 2345 or 3456. The fifth die may show anything, so 12334 is one.",
        source=_page_of(Category.SMALL_STRAIGHT),
    ),
)
CHAPTER.add(
    "large-straight",
    "What is a Large Straight, and what does it score?",
    Answer(
        verdict="A Large Straight is five faces in a row, and scores "
        f"{score('12345', 'large straight')} in that box.",
        why="That is 12345 or 23456. With a gap, as in 13456, or a die short, it scores 0.",
        source=_page_of(Category.LARGE_STRAIGHT),
    ),
)
CHAPTER.add(
    "large-as-small",
    "May a Large Straight go in Small Straight?",
    Answer(
        verdict="A Large Straight may go in Small Straight, if that box is open, for "
        f"{score('12345', 'small straight')}.",
        why="The Large Straight box need not be filled first. The guide to Hasbro's rulebook C2406 "
        "offers the move for when that box is used, which we take as advice and not as a "
        "condition.",
        source=_page_of(Category.LARGE_STRAIGHT),
    ),
)
CHAPTER.add(
    "straight-gaps",
    "May a straight skip a face, or wrap around from 6 to 1?",
    Answer(
        verdict="The faces of a straight are in a row without a gap, and 1 does not follow 6.",
        why="The only runs are 1234, 2345 and 3456 for a Small Straight, and 12345 and 23456 for "
        "a Large one.",
        source=in_booklet("pages 4 and 5"),
    ),
)


CHAPTER.add(
    "five-alike-straight",
    "Is five alike a straight?",
    _five_alike_is_not("a straight", Category.LARGE_STRAIGHT, "pages 4 to 6"),
)
CHAPTER.add(
    "dice-order",
    "Does the order of the dice matter?",
    Answer(
        verdict="Only the five faces count, and not how they lie or which came first.",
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
        f"{score('11111', 'yahtzee')} in the Yahtzee box, if that is still open.",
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
        verdict="Yahtzee has no box for a pair or for two pairs.",
        why="Two pairs are not a Full House. Such a roll scores only in the upper boxes or in "
        "Chance, unless it also holds a straight.",
        source=f"{in_booklet('pages 3 to 5')}; {GUIDE}",
    ),
)
CHAPTER.add(
    "wild-face",
    "Is any face wild?",
    Answer(
        verdict="Every die counts as the face that it shows, and none is wild.",
        why="A Joker is a whole roll, an extra Yahtzee, and never a single die.",
        source=in_booklet("pages 3 to 6"),
        basis="inferred",
    ),
)
