"""Accidents and manners at the table, on which the sources are silent."""

from ..._prose.sources import NONE_KNOWN
from ..topic import Answer, Chapter

CHAPTER = Chapter("Mishaps")
# The sources were searched for these points. For the others we claim only what we know.
_SEARCHED = "booklet E0950 says nothing of it, nor does what we have of the other editions"


def _add_uncovered(name: str, question: str, *, verdict: str, suggestion: str, source: str) -> None:
    answer = Answer(verdict=verdict, suggestion=suggestion, source=source, basis="not covered")
    CHAPTER.add(name, question, answer)


_add_uncovered(
    "cocked-die",
    "Does a cocked die count?",
    verdict="Our sources do not say what to do about a die that does not lie flat.",
    suggestion="roll just that die again, as part of the same roll.",
    source=_SEARCHED,
)
_add_uncovered(
    "die-off-table",
    "Does a die that falls off the table count?",
    verdict="Our sources do not say what to do about a die that leaves the table.",
    suggestion="roll just that die again, as part of the same roll, whatever it showed.",
    source=_SEARCHED,
)
_add_uncovered(
    "fourth-roll",
    "What if someone rolls a fourth time?",
    verdict="A turn has at most three rolls, but our sources do not say what follows a fourth.",
    suggestion="put the dice back as they lay after the third roll, and score those. If nobody "
    "remembers them, play the turn again.",
    source=_SEARCHED,
)
_add_uncovered(
    "lost-count",
    "What if nobody knows how many rolls were taken?",
    verdict="A turn has at most three rolls, but we know of no rule for losing count of them.",
    suggestion="go by whoever was watching. If nobody was, score the dice as they lie.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "wrong-dice",
    "What if too few or too many dice were thrown, or a die is lost or faulty?",
    verdict="The game takes five dice, but we know of no rule for a missing, extra or faulty one.",
    suggestion="throw a die that was left out as part of the same roll, and take a roll of too "
    "many dice again. Replace a lost or faulty die, and let earlier scores stand.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "forgotten-entry",
    "What if a turn was never written down?",
    verdict="Every turn must fill a box, but our sources do not say what follows if one was "
    "forgotten.",
    suggestion="write it in if everyone agrees what it was. Otherwise that player plays the "
    "missing turn now.",
    source=_SEARCHED,
)
_add_uncovered(
    "wrong-entry",
    "May I change a box that was written wrongly, or move a score?",
    verdict="Each box is filled once, and beyond that our sources do not say whether an entry may "
    "change.",
    suggestion="correct a slip of the pen whenever it is found, but let a choice of box stand once "
    "the next player has rolled.",
    source=_SEARCHED,
)
_add_uncovered(
    "wrong-sum",
    "What if a card was added up wrongly?",
    verdict="The highest grand total wins, and we know of no rule on a mistake in the adding.",
    suggestion="add the card up again, and let the right total stand.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "knocked-die",
    "What if dice are knocked, picked up or rolled by accident?",
    verdict="We know of no rule for dice that are disturbed before they are scored.",
    suggestion="put them back if everyone agrees what they showed. Otherwise roll them again.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "out-of-turn",
    "What if someone plays out of turn?",
    verdict="We know of no rule for a turn that is taken out of order.",
    suggestion="let it stand, give whoever was passed over their turn, and go on in the old order.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "cheating",
    "What is the penalty for cheating?",
    verdict="Only dice as they were rolled may be scored, but we know of no penalty for cheating.",
    suggestion="the turn is played again, with everyone watching.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "outside-help",
    "May players give advice, look up the best move, or roll for one another?",
    verdict="We know of no rule on advice, on pointing out a missed score, on charts and apps, or "
    "on rolling for another player.",
    suggestion="allow it if everyone agrees, and let each player choose their own box.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "manners",
    "Are there rules on time limits, shouting, teams or who keeps score?",
    verdict="We know of no rule to cite on whose dice are used, on time limits, on shouting "
    "Yahtzee, on teams, or on who keeps and sees the cards.",
    suggestion="agree on it before you play.",
    source=NONE_KNOWN,
)
_add_uncovered(
    "leaving",
    "What if a player leaves early or joins late, or the game is cut short?",
    verdict="We know of no rule for leaving, joining or breaking off a game that has begun.",
    suggestion="the others play on without whoever leaves, and a latecomer plays the missed turns. "
    "Keep the cards of an unfinished game, and finish it later.",
    source=NONE_KNOWN,
)
