"""How a game starts, goes round and ends."""

from ..._prose.sources import GUIDE, NONE_KNOWN, in_booklet
from ...rules import JokerRule, Rules, dice_in_roll_off
from ..topic import Answer, Chapter

CHAPTER = Chapter("The game")
_NO_EDITION = "no edition has a rule for it"

CHAPTER.add(
    "how-to-play",
    "What are the rules, and how is the game played?",
    Answer(
        verdict="On each turn, roll five dice up to three times, then fill one open box.",
        why="Between rolls you keep any dice that you like. After 13 rounds every box is filled, "
        "and the highest grand total wins.",
        source=in_booklet("pages 1, 2 and 7"),
    ),
)
CHAPTER.add(
    "players",
    "How many can play?",
    Answer(
        verdict="Two or more can play, and the 1996 booklet lets you play alone too.",
        why="We know of no upper limit. Each player has a card of their own.",
        source=f"{GUIDE}; {in_booklet('page 7')}",
    ),
)
CHAPTER.add(
    "own-card",
    "Does one player's roll or card affect another's?",
    Answer(
        verdict="Each player rolls for their own card, which has all 13 boxes.",
        why="A box that someone else has filled is still open to you. Nobody has to beat another's "
        "roll, and nobody can take, give or trade points, dice or boxes.",
        source=in_booklet("pages 1, 2 and 7"),
        basis="inferred",
    ),
)


@CHAPTER.answers("who-starts", "Who starts?")
def _who_starts(rules: Rules) -> Answer:
    why = "That roll only picks the starter, who then begins an ordinary turn."
    if dice_in_roll_off(rules) == 1:
        verdict = "To decide who starts, each player rolls one die, and the highest goes first."
        return Answer(verdict=verdict, why=why, source=GUIDE)
    is_from_booklet = rules.joker in (JokerRule.FORCED, JokerRule.WILD)
    return Answer(
        verdict="To decide who starts, each player rolls all five dice, and the highest sum goes "
        "first.",
        why=why if is_from_booklet else f"{why} We take this from the 1996 booklet.",
        source=in_booklet("page 1"),
        basis="stated" if is_from_booklet else "inferred",
    )


CHAPTER.add(
    "tied-start",
    "What if the roll to start is tied?",
    Answer(
        verdict="Our sources do not say what follows when the roll to start is tied.",
        suggestion="those who tied roll again, as is the convention.",
        source=_NO_EDITION,
        basis="not covered",
    ),
)
CHAPTER.add(
    "direction",
    "Which way does play go?",
    Answer(verdict="Play goes clockwise from the starter, so to the left.", source=GUIDE),
)
CHAPTER.add(
    "game-end",
    "When does the game end?",
    Answer(
        verdict="The game ends after 13 rounds, when every player has filled all 13 boxes.",
        why="Everyone gets all 13 turns, and no roll ends the game early, not even a Yahtzee.",
        source=in_booklet("pages 2 and 7"),
    ),
)
CHAPTER.add(
    "winner",
    "Who wins?",
    Answer(
        verdict="The highest grand total wins, once every card is full.",
        why="A game is one column of 13 boxes, and nothing but its total, with bonuses, counts.",
        source=in_booklet("page 7"),
    ),
)
CHAPTER.add(
    "tie",
    "Who wins a tie?",
    Answer(
        verdict="Our sources have no tie-break, and do not say who wins when totals are tied.",
        suggestion="the tied players share the win, as is the convention.",
        source=_NO_EDITION,
        basis="not covered",
    ),
)
CHAPTER.add(
    "several-games",
    "Who wins over several games?",
    Answer(
        verdict="Each game has its own winner, and we know of no rule for a match of several.",
        suggestion="agree beforehand whether games won or points added up will decide.",
        source=NONE_KNOWN,
        basis="not covered",
    ),
)
