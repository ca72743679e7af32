"""Each line that is marked must be a type error, and no other: --strict reports idle marks."""

import subprocess
import sys

PROGRAM = """
import dataclasses
import random
import numpy as np
from yahtzee_rules import Rules, Scorecard, judge, sheets, totals
from yahtzee_rules.advice import Mistake, Moment, advise, advise_to_win, best_move
from yahtzee_rules.advice import play_turn, review
from yahtzee_rules.game import Game, Move, View

card = Scorecard({"fours": 12})
points: int = card.boxes["fours"] + card.boxes.get("fives", 0)
Scorecard.from_dict(card.to_dict())
Scorecard(card.boxes)
dataclasses.replace(Rules(), upper_bonus=50).replace(joker="free")
Game(["Ann"]).roll(rng=np.random.default_rng()).roll(hold=np.ones(5, dtype=bool))
game = Game.from_dict(Game(["Ann"]).write("fours", 12).to_dict())
view: View = game.roll(hold=game.positions_of("66")).view()
game = game.apply(random.choice(game.legal_moves)).apply("roll").apply(Move("fh"))
game = game.apply(best_move(game.card, game.table, game.rolls_left)).apply(advise_to_win(game)[0])
game.apply([6, 6])  # type: ignore[arg-type]
advise(game.card, game.table, 2)
mistake: Mistake = review(game)[0].decisions[0]
moment: Moment = review(game)[0].win_chances[0]
record: sheets.Record = sheets.stats(game.to_dict()).records[0]
play_turn(game, level="hard")  # type: ignore[arg-type]
view["cards"][0]["upper_bonus_status"] == "won"  # type: ignore[comparison-overlap]
Rules().replace(uper_bonus=50)  # type: ignore[call-arg]
card.to_dict()["box"]  # type: ignore[typeddict-item]
totals(card).to_dict()["total"]  # type: ignore[typeddict-item]
judge(card, "11111", "1s").to_dict()["why"]  # type: ignore[typeddict-item]
Game(["Ann"]).view()["table"]  # type: ignore[typeddict-item]
sheets.audit([]).cards[0].findings[0].code == "wrong_sum"  # type: ignore[comparison-overlap]
"""


def test_mistakes_are_type_errors(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
