"""Speed beside yatzy-solver, in one run: python -m tests.tools.benchmark [PART]...

The parts are core, sheets, game, solver, play, chances, cache, estimates and environment.

Each timing is the best of several, taken in turns with the peer's. Jobs whose memory is reported
run in a process of their own.
"""

import contextlib
import json
import math
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from yahtzee_rules import Category, Rules, Scorecard, legal_placements, place, sheets, totals
from yahtzee_rules.game import Game

RULES, VARIANT = Rules.named("forced-joker"), "american+forced-joker"
RNG = random.Random(0)
STEPS_IN_A_LONG_GAME, HOLD_ALL = 39, 31


def best_seconds(*jobs, repeat=15, timer=time.perf_counter):
    times = [[timeit.timeit(job, number=1, timer=timer) for job in jobs] for _ in range(repeat)]
    return [min(column) for column in zip(*times, strict=True)]


def compare(title, ours, theirs, count):
    our_time, their_time = (1e6 * seconds / count for seconds in best_seconds(ours, theirs))
    print(f"{title}: {our_time:.2f} µs against {their_time:.2f} µs, {their_time / our_time:.1f}x")


def random_rolls(count):
    return [RNG.choices(range(1, 7), k=5) for _ in range(count)]


def greedy_card(rolls):
    card = Scorecard(rules=RULES)
    for roll in rolls:
        best, most = None, -1
        for box, points in legal_placements(card, roll).items():
            if points > most:
                best, most = box, points
        card = place(card, roll, best)
    return card


def core():
    import yatzy_solver

    variant = yatzy_solver.Variant(VARIANT)
    start, names = yatzy_solver.Game(variant).state, variant.categories
    card, state = Scorecard(rules=RULES), start
    for box, name in list(zip(Category, names, strict=True))[:12:2]:
        card, state = (
            place(card, "12345", box),
            variant.apply_score(state, [1, 2, 3, 4, 5], name)[0],
        )
    still_open = [name for box, name in zip(Category, names, strict=True) if card[box] is None]
    rolls = random_rolls(2000)

    def our_listing():
        for roll in rolls:
            offers = legal_placements(card, roll)
        return list(offers.values())

    def their_listing():
        # Its fastest route: only five alike needs the state, for the Joker.
        for roll in rolls:
            if roll.count(roll[0]) < 5:
                offers = {name: variant.score(name, roll) for name in still_open}
            else:
                offers = their_joker_offers(state, roll, still_open)
        return list(offers.values())

    def their_joker_offers(state, roll, names):
        offers = {}
        for name in names:
            with contextlib.suppress(ValueError):
                offers[name] = variant.apply_score(state, roll, name)[1]
        return offers

    assert our_listing() == their_listing()
    compare("Placements, seven boxes open", our_listing, their_listing, len(rolls))

    def their_game(rolls):
        game, left = yatzy_solver.Game(variant), list(names)
        for roll in rolls:
            best, most = None, -1
            if roll.count(roll[0]) < 5:
                for name in left:
                    points = variant.score(name, roll)
                    if points > most:
                        best, most = name, points
            else:
                offers = their_joker_offers(game.state, roll, left)
                best = max(offers, key=offers.get)
            game.score(roll, best)
            left.remove(best)
        return game.total

    def our_game(rolls):
        return totals(greedy_card(rolls)).grand_total

    games = [random_rolls(13) for _ in range(200)]
    assert list(map(our_game, games)) == list(map(their_game, games))
    compare(
        "A 13-turn game",
        lambda: list(map(our_game, games)),
        lambda: list(map(their_game, games)),
        len(games),
    )
    jokers = dict(zip(Category, [5, 10, 0, 20, 25, 0, 10, 20, 25, 0, 40, 50, 15], strict=True))

    def refuse():
        with contextlib.suppress(ValueError):
            Scorecard(jokers, yahtzee_bonuses=12)

    print(f"Refusing a card of Jokers: {best_seconds(refuse)[0] * 1e3:.0f} ms")
    code = (
        "import time; t = time.perf_counter(); import yahtzee_rules; print(time.perf_counter()-t)"
    )
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(15))
    print(f"Import: {seconds * 1e3:.0f} ms")


def game():
    def play():
        for _ in range(200):
            game = Game(["Ann"])
            while not game.is_over:
                game = game.roll(rng=RNG)
                game = game.roll(game.table[:2], rng=RNG)
                game = game.roll(game.table[:3], rng=RNG)
                offers = legal_placements(game.card, game.dice)
                game = game.place(max(offers, key=offers.get))

    print(f"Games with all three rolls: {200 / best_seconds(play)[0]:,.0f} a second")


def in_own_process(job, *arguments):
    return json.loads(
        subprocess.check_output(
            [sys.executable, "-m", "tests.tools.benchmark", "--job", job, *arguments]
        )
    )


def measured(job):
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - wall, time.process_time() - cpu, megabytes


def write_sheet(path, layout, count):
    from tests.sheets.layouts import WRITERS

    kinds = []
    for card in (greedy_card(random_rolls(13)) for _ in range(1000)):
        sums = totals(card)
        written = {"yahtzee bonus": sums.yahtzee_bonus, "total": sums.grand_total}
        kinds.append({box.value: points for box, points in card.boxes.items()} | written)
    cards = {f"Name{number}": kinds[number % 1000] for number in range(int(count))}
    Path(path).write_text(WRITERS[layout](cards), "utf-8")


def write_log(path, count):
    """A game of four on each day."""
    rng, first_day = random.Random(0), date(1950, 1, 1)
    with open(path, "w", encoding="utf-8") as file:
        print("Date,Ann,Ben,Cy,Di", file=file)
        for game in range(count // 4):
            print(first_day + timedelta(game), *rng.sample(range(150, 350), 4), sep=",", file=file)


def log_job(path):
    return measured(lambda: sheets.stats(path))


def audit_job(path):
    return measured(lambda: sheets.audit(sheets.read(path, rules=RULES)))


def stats_job(path):
    reports = []
    reading = measured(lambda: reports.append(sheets.audit(sheets.read(path, rules=RULES))))[0]
    return measured(lambda: sheets.stats(*reports))[0] / reading


def our_solver_job():
    from yahtzee_rules.advice import expected_score

    return measured(lambda: expected_score(Scorecard(rules=RULES)))


def their_solver_job():
    import yatzy_solver

    return measured(lambda: yatzy_solver.Solver.build(yatzy_solver.Variant(VARIANT)))


def advice_job():
    from yahtzee_rules.advice import advise

    # The slow case: the upper section is open, with its bonus in play.
    card = Scorecard(dict.fromkeys(list(Category)[6:12], 0), rules=RULES)
    cold = measured(lambda: advise(card, "11666", 2))[0]
    return cold, best_seconds(lambda: advise(card, "11666", 2), repeat=200)[0]


def sheet_reading():
    layouts = [
        "rows as csv",
        "json lines",
        "columns as csv",
        "stacked as csv",
        "long as csv",
        "colons",
    ]
    for layout, count in [(layouts[0], 10_000), *((layout, 100_000) for layout in layouts)]:
        with tempfile.NamedTemporaryFile() as file:
            in_own_process("write_sheet", file.name, layout, str(count))
            if layout == "stacked as csv":
                print(f"Statistics add {in_own_process('stats_job', file.name):.0%} to reading")
            wall, _, megabytes = min(in_own_process("audit_job", file.name) for _ in range(2))
        print(f"{count:,} cards, {layout}: {count / wall:,.0f} a second, {megabytes:.0f} MB")
    for count in (10_000, 100_000):
        with tempfile.NamedTemporaryFile() as file:
            write_log(file.name, count)
            wall, _, megabytes = min(in_own_process("log_job", file.name) for _ in range(2))
        print(f"{count:,} totals, a log: {count / wall:,.0f} a second, {megabytes:.0f} MB")


def solver():
    runs = [[in_own_process(f"{who}_solver_job") for who in ("our", "their")] for _ in range(3)]
    ours, theirs = (min(column) for column in zip(*runs, strict=True))
    print(
        f"Full solve: {ours[1]:.1f} CPU s against {theirs[1]:.1f}, {theirs[1] / ours[1]:.1f}x; "
        f"{ours[0]:.1f} s of wall time against {theirs[0]:.1f}; {ours[2]:.0f} MB"
    )
    cold, warm = in_own_process("advice_job")
    print(f"Advice, seven boxes open: {cold:.2f} s cold, {warm * 1e3:.2f} ms warm")


def simulation_job():
    import yatzy_solver

    from yahtzee_rules.advice import expected_score, simulate

    card, peer = Scorecard(rules=RULES), yatzy_solver.Solver.build(yatzy_solver.Variant(VARIANT))
    expected_score(card)
    ours = min(measured(lambda: simulate(card, 100_000, seed=0))[1] for _ in range(3))
    return ours, measured(lambda: peer.simulate(100_000, seed=0))[1]


def million_job():
    from yahtzee_rules.advice import simulate

    return measured(lambda: simulate(Scorecard(rules=RULES), 1_000_000, seed=0))


def level_job(level):
    from yahtzee_rules.advice import expected_score, play_turn

    expected_score(Scorecard())
    points, start = 0, time.process_time()
    for _ in range(3000):
        game = Game(["Ann"])
        while not game.is_over:
            game = play_turn(game, level=level, rng=RNG)
        points += game.standings[0][1]
    return points / 3000, 3000 / (time.process_time() - start)


def play():
    ours, theirs = in_own_process("simulation_job")
    print(f"100,000 optimal games: {ours:.1f} CPU s against {theirs:.1f}, {theirs / ours:.1f}x")
    print("A million, with the solve: {1:.0f} s, {2:.0f} MB".format(*in_own_process("million_job")))
    for level in ("easy", "normal", "best"):
        average, speed = in_own_process("level_job", level)
        print(f"Level {level}: average {average:.1f}, {speed:.0f} games a second")


def chance_job(boxes_open, target):
    """The published figures are for an empty card under free-joker."""
    from yahtzee_rules.advice import chance_to_reach, distribution

    filled = list(Category)[6 : 19 - int(boxes_open)]
    card = Scorecard(dict.fromkeys(filled, 0), rules=Rules.named("free-joker"))
    found = []
    if int(target):
        cost = measured(lambda: found.append(chance_to_reach(card, int(target))))
    else:
        cost = measured(lambda: found.append(distribution(card)))
        spread = found.pop()
        found = [spread.stdev, spread.quantile(0.5), spread.at_least(250), spread.at_least(300)]
    return *cost, found


def chances():
    published = {
        (7, 0): None,
        (7, 110): None,
        (13, 0): [59.6117, 248, 0.483683, 0.143266],
        (13, 250): [0.541887],
        (13, 300): [0.176031],
    }
    for (boxes_open, target), figures in published.items():
        seconds, _, megabytes, found = in_own_process("chance_job", str(boxes_open), str(target))
        job = f"Reaching {target}" if target else "Distribution"
        print(f"{job}, {boxes_open} boxes open: {seconds:.1f} s, {megabytes:.0f} MB; {found}")
        if figures:
            # Equally good moves, chosen differently, move the spread a little.
            close = partial(math.isclose, rel_tol=1e-5, abs_tol=5e-5)
            assert all(map(close, found, figures)), figures


def computer_game(turns, seed=1):
    from yahtzee_rules.advice import play_turn

    game, rng = Game(["Ann", "Ben"]), random.Random(seed)
    for _ in range(turns):
        game = play_turn(game, rng=rng)
    return game


def process_seconds(arguments, folder, typed=b""):
    """The wall time of a new Python, which keeps its bytecode as an installed package does."""
    environment = os.environ | {"YAHTZEE_RULES_CACHE": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.check_output([sys.executable, *arguments], input=typed, env=environment)
    return time.perf_counter() - start


def cache():
    """Each job with no cache, and with the solved table in it."""
    with tempfile.TemporaryDirectory() as scratch:
        saved, table = Path(scratch, "game.json"), Path(scratch, "table")
        saved.write_text(computer_game(26).to_json(), "utf-8")
        command = ["-m", "yahtzee_rules"]
        process_seconds([*command, "advise", "11666"], table)
        jobs = {
            "advise 11666": (["advise", "11666"], b""),
            "play --computer": (["play", "Ann", "--computer", "--in-order"], b""),
            "a roll and a hint": (["play", "Ann", "--computer", "--in-order"], b"\nhint\n"),
            "replay --review": (["replay", saved, "--review"], b""),
        }
        for name, (arguments, typed) in jobs.items():
            runs = []
            for _ in range(5):
                times = [process_seconds([*command, *arguments], f, typed) for f in ("", table)]
                runs.append([*times, process_seconds(["-c", "import numpy"], "")])
            none, cached, numpy = (min(column) for column in zip(*runs, strict=True))
            print(
                f"{name}: {none:.2f} s with no cache; {cached:.2f} s with it, "
                f"{none / cached:.1f}x; {numpy:.2f} s to import NumPy"
            )


def estimate_job(turns):
    """The times of the exact chances and of an estimate, and the estimates' errors."""
    from yahtzee_rules.advice import estimate_win_chances, win_chances

    game, found = computer_game(int(turns)).roll(rng=RNG), []
    exact_seconds = measured(lambda: found.append(win_chances(game)["Ann"]))[0]
    exact = found.pop()

    def estimate(seed):
        return measured(lambda: found.append(estimate_win_chances(game, seed=seed)["Ann"]))[0]

    seconds = statistics.median(map(estimate, range(100)))
    error = math.sqrt(statistics.fmean((one - exact) ** 2 for one in found))
    return exact_seconds, seconds, exact, statistics.fmean(found), error


def crowd_job(players):
    from yahtzee_rules.advice import win_chances

    card = Scorecard(dict.fromkeys(list(Category)[:8], 0) | {"yahtzee": 50})
    game = Game.from_cards({f"Player {number}": card for number in range(int(players))})
    return best_seconds(lambda: win_chances(game), repeat=3)[0]


def estimates():
    for turns in (0, 4, 10):
        exact_seconds, seconds, exact, mean, error = in_own_process("estimate_job", str(turns))
        print(
            f"Round {turns // 2 + 1}: exactly {exact:.4f} in {exact_seconds:.1f} s; estimated "
            f"{mean:.4f} in {seconds:.2f} s, {exact_seconds / seconds:.0f}x; "
            f"error {error:.4f}, or {error / exact:.1%} of the chance"
        )
    few, many = (in_own_process("crowd_job", str(players)) for players in (400, 4000))
    print(f"Exact chances: {few:.2f} s for 400 players, {many:.2f} s for 4,000, {many / few:.1f}x")


def replay_of(env, steps):
    """A job that repeats a random agent's steps from their seed, so that the agent is not timed."""
    import numpy as np

    is_single = not hasattr(env, "num_envs")
    rng, actions = np.random.default_rng(0), []
    _, info = env.reset(seed=0)
    for _ in range(steps):
        mask = info["action_mask"]
        actions.append((rng.random(mask.shape) * mask).argmax(axis=-1))
        _, _, is_over, _, info = env.step(actions[-1])
        if is_single and is_over:
            _, info = env.reset()

    def replay():
        env.reset(seed=0)
        for action in actions:
            _, _, is_over, _, _ = env.step(action)
            if is_single and is_over:
                env.reset()

    return replay


def best_play_of(env, games):
    import numpy as np

    def play():
        for seed in range(games):
            env.reset(seed=seed)
            for _ in range(STEPS_IN_A_LONG_GAME):
                values = env.action_values()
                # Holding all five dice wins a tie with a box, so that every game is as long.
                values[..., HOLD_ALL] += 1e-9
                env.step(np.nanargmax(values, axis=-1))

    return play


def environment_memory_job(games):
    """The most megabytes that the games take while they step, and then with their values."""
    import tracemalloc

    from yahtzee_rules.environment import YahtzeeVectorEnv

    def megabytes_of(count):
        tracemalloc.start()
        envs = YahtzeeVectorEnv(count, illegal_reward=0)
        envs.reset(seed=0)
        for _ in range(20):
            envs.step(envs.action_space.sample())
        stepping = tracemalloc.get_traced_memory()[1]
        envs.action_values()
        valuing = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return stepping / 2**20, valuing / 2**20

    # This solves the game and builds the tables, which all games share.
    megabytes_of(1)
    return megabytes_of(int(games))


def environment():
    from tests.tools.recipe import Yahtzee
    from yahtzee_rules.environment import YahtzeeEnv, YahtzeeVectorEnv

    single, vector = YahtzeeEnv(), YahtzeeVectorEnv(4096)
    jobs = {
        "The recipe of 1.2.0": (replay_of(Yahtzee(), 5000), 5000),
        "One environment": (replay_of(single, 40_000), 40_000),
        "4,096 together": (replay_of(vector, 400), 400 * 4096),
        "One, with action_values()": (best_play_of(single, 20), 20 * STEPS_IN_A_LONG_GAME),
        "4,096, with action_values()": (best_play_of(vector, 1), 4096 * STEPS_IN_A_LONG_GAME),
    }
    seconds = best_seconds(*(job for job, _ in jobs.values()), timer=time.process_time)
    speeds = [steps / taken for (_, steps), taken in zip(jobs.values(), seconds, strict=True)]
    for name, speed in zip(jobs, speeds, strict=True):
        print(f"{name}: {speed:,.0f} steps a CPU second, {speed / speeds[0]:.1f}x")
    for games in (10_000, 100_000, 1_000_000):
        stepping, valuing = in_own_process("environment_memory_job", str(games))
        print(f"{games:,} games: {stepping:.0f} MB, and {valuing:.0f} MB with action_values()")


if __name__ == "__main__":
    # Every solve is timed from nothing, whatever cache the user has.
    os.environ["YAHTZEE_RULES_CACHE"] = ""
    parts = {"core": core, "sheets": sheet_reading, "game": game, "solver": solver}
    parts |= {"play": play, "chances": chances, "cache": cache, "estimates": estimates}
    parts |= {"environment": environment}
    if sys.argv[1:2] == ["--job"]:
        print(json.dumps(globals()[sys.argv[2]](*sys.argv[3:])))
    else:
        for part in sys.argv[1:] or parts:
            parts[part]()
