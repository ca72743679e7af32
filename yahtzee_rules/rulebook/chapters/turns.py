"""Rolling, keeping, and choosing a box."""

from ..._prose.sources import GUIDE, ONE_BOX_PAGE, in_booklet
from ..topic import Answer, Chapter

CHAPTER = Chapter("A turn")
_ROLLING = in_booklet("pages 1 and 2")
_FILLING = in_booklet(ONE_BOX_PAGE)
_BUT_FOR_THE_JOKER = "The one exception is an extra Yahtzee, which must follow any Joker rule."

CHAPTER.add(
    "rolls",
    "How many rolls do I get?",
    Answer(
        verdict="You get up to three rolls in every turn: the first, and two more.",
        why="There is no fourth, and a roll that you do not use is not saved for later.",
        source=in_booklet("page 1"),
    ),
)
CHAPTER.add(
    "stop-early",
    "Must I roll three times?",
    Answer(
        verdict="You may stop and fill a box after your first, second or third roll.",
        why="Whatever the dice show, you may also use the rolls that are left.",
        source=_ROLLING,
    ),
)
CHAPTER.add(
    "reroll-kept",
    "May I reroll a die that I kept?",
    Answer(
        verdict="While you have a roll left, you may roll any die again, even one that you kept.",
        why="You choose afresh which dice to keep before the second roll and before the third.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "reroll-all",
    "May I reroll all five dice, or just one?",
    Answer(
        verdict="A second or third roll may be of any number of dice, from one to all five.",
        why="You need not keep any. Only a turn's first roll must be of all five.",
        source=f"{_ROLLING}; {GUIDE}",
    ),
)
CHAPTER.add(
    "fresh-dice",
    "May I keep dice from an earlier turn?",
    Answer(
        verdict="Every turn begins with a roll of all five dice.",
        why="Nothing carries over from your last turn, or from another player's.",
        source=f"{_ROLLING}; {GUIDE}",
    ),
)
CHAPTER.add(
    "earlier-roll",
    "May I go back to an earlier roll?",
    Answer(
        verdict="You score the five dice as they lie after your last roll.",
        why="What a die showed before you rolled it again no longer counts.",
        source=_ROLLING,
        basis="inferred",
    ),
)
CHAPTER.add(
    "one-throw",
    "Must a combination come in a single throw?",
    Answer(
        verdict="You may build any combination over the three rolls of a turn, a Yahtzee too.",
        why="It scores the same however many rolls it took.",
        source=_ROLLING,
        basis="inferred",
    ),
)
CHAPTER.add(
    "announce",
    "Must I say what I am rolling for?",
    Answer(
        verdict="You need not declare what you are rolling for, and you may change your mind.",
        why="The box is chosen only after your last roll, from those that are open.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "cup",
    "Must I use the cup?",
    Answer(
        verdict="The 1996 booklet has you shake the dice in the cup and roll them out.",
        why="We know of no rule on what follows if they are thrown by hand or dropped unshaken.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "any-order",
    "May I fill the boxes in any order?",
    Answer(
        verdict="You may fill the boxes in any order, in either section.",
        why=_BUT_FOR_THE_JOKER,
        source=f"{_FILLING}; {GUIDE}",
    ),
)
CHAPTER.add(
    "free-choice",
    "Must I take the box that my dice fit best?",
    Answer(
        verdict="Any roll but an extra Yahtzee may go in any open box, which gets what the dice "
        "score there.",
        why="So a Full House may go in Three of a Kind, Chance or an upper box instead. An extra "
        "Yahtzee is five alike after your Yahtzee box is filled, and must follow any Joker rule.",
        source=in_booklet("pages 2 to 4"),
    ),
)
CHAPTER.add(
    "one-box",
    "May one roll fill two boxes?",
    Answer(
        verdict="Each turn fills exactly one box.",
        why="If the dice fit several, you choose one of them.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "turn-over",
    "May I roll again after I have filled a box?",
    Answer(
        verdict="Your turn ends once you have filled a box, even if you had rolls left.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "box-once",
    "May I use a box twice, or replace its score with a better one?",
    Answer(
        verdict="Each box is filled only once in a game, Chance too.",
        why="A box that holds 0 is filled. A later roll must go in a box that is still open.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "pass",
    "May I pass when my dice fit nothing?",
    Answer(
        verdict="You must fill a box in every turn, even if it gets a zero.",
        why="The zero costs nothing more, but that box is used up. You choose which open box, "
        "unless the Joker rule places an extra Yahtzee.",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "zero-by-choice",
    "May I take a zero in one box when my dice would score in another?",
    Answer(
        verdict="You may take a zero in any open box that your dice do not fit, even if they would "
        "score in another.",
        why=f"You need not use Chance first. {_BUT_FOR_THE_JOKER}",
        source=_FILLING,
    ),
)
CHAPTER.add(
    "zero-instead",
    "May I write a zero where my dice would score?",
    Answer(
        verdict="As we read the rules, a box always gets what the dice score there, so Chance "
        "never holds 0.",
        why="The booklet calls for a zero when you cannot enter a score or do not want to. We take "
        "that to mean choosing a box that the dice do not fit. It can also be read as allowing a "
        "zero in any box, so agree on it before you play.",
        source=_FILLING,
        basis="inferred",
    ),
)
