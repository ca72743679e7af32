"""Both forms of the Gymnasium environment, held to the naive oracle at every step."""

import copy
import math
import pickle
import random
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from yahtzee_rules import Rules, Scorecard, YahtzeeError, totals
from yahtzee_rules.advice import advise
from yahtzee_rules.environment import IllegalActionError, YahtzeeEnv, YahtzeeVectorEnv
from yahtzee_rules.game import GameOverError

from ..support import oracle
from ..support.effort import first_few
from ..support.solvers import OPTIMA, plain_solver, throws
from ..tools import recipe

NAME = "yahtzee_rules.environment:Yahtzee-v0"
HOLDS, HOLD_ALL, ACTIONS = 32, 31, 45
ACTION_OF = {box: HOLDS + position for position, box in enumerate(oracle.BOXES)}
RULES = [
    *oracle.EDITIONS,
    "wild-joker, joker_after_zero=false, bonus_after_zero=true, upper_bonus_threshold=0",
    "forced-joker, yahtzee_bonus=1000000, upper_bonus=80, upper_bonus_threshold=20",
    "no-joker, five_of_a_kind_is_full_house=true, upper_bonus=0",
    "hasbro-2016, yahtzee_bonus=0, upper_bonus_threshold=106",
    *(name for name in oracle.HOUSE_MIXES if name not in oracle.EDITIONS),
]
FORMS = ["vector_entry_point", "sync"]


def held_by(hold, dice):
    return tuple(face for position, face in enumerate(dice) if hold >> position & 1)


class Referee:
    """One game by the oracle's rules. It learns nothing from the environment but the dice."""

    def __init__(self, rules, observation):
        self.rules = Rules.named(rules)
        self.filled, self.bonuses, self.paid, self.rolls_left = {}, 0, 0, 2
        self.dice = tuple(observation[:5].tolist())

    @property
    def is_over(self):
        return len(self.filled) == 13

    def offers(self):
        five_is_house = self.rules.five_of_a_kind_is_full_house
        return oracle.placements(self.filled, self.dice, self.rules.name, five_is_house)

    def mask(self):
        offers = self.offers()
        return [self.rolls_left > 0] * HOLDS + [box in offers for box in oracle.BOXES]

    def observation(self):
        card = [self.filled.get(box, -1) + 1 for box in oracle.BOXES]
        if self.is_over:
            return [0] * 6 + card
        return [*sorted(self.dice), self.rolls_left, *card]

    def reward_for(self, action, observation):
        dice = tuple(observation[:5].tolist())
        if action < HOLDS:
            assert Counter(held_by(action, self.dice)) <= Counter(dice)
            self.dice, self.rolls_left = dice, self.rolls_left - 1
            return 0
        box = oracle.BOXES[action - HOLDS]
        self.bonuses += oracle.earns_bonus(self.filled, self.dice, self.rules.name)
        self.filled[box] = self.offers()[box]
        self.dice, self.rolls_left = dice, 2
        house = self.rules.yahtzee_bonus, self.rules.upper_bonus, self.rules.upper_bonus_threshold
        before, self.paid = self.paid, oracle.grand_total(self.filled, self.bonuses, *house)
        return self.paid - before

    def chase_a_yahtzee(self, rng):
        face, count = Counter(self.dice).most_common(1)[0]
        if self.rolls_left and count < 5:
            return sum(1 << position for position in range(5) if self.dice[position] == face)
        offers = self.offers()
        if offers.get("yahtzee"):
            return ACTION_OF["yahtzee"]
        return ACTION_OF[rng.choice(list(offers))]


class LoadedDice(np.random.Generator):
    """Half of its throws are five alike: the same digit five times, in base 6."""

    def integers(self, throws, size=None):
        five_alike = super().integers(6, size=size) * int("11111", 6)
        is_loaded = super().random(size) < 0.5
        return np.where(is_loaded, five_alike, super().integers(throws, size=size))

    def random(self):
        return (self.integers(6**5) + 0.5) / 6**5


def begun(rules, form, count, loaded=False, **arguments):
    """Games in the vector form, or single ones that Gymnasium steps in turn, with referees."""
    envs = gymnasium.make_vec(NAME, count, form, rules=rules, **arguments)
    observations, _ = envs.reset(seed=0)
    if loaded:
        for seed, env in enumerate(getattr(envs, "envs", [envs])):
            env.np_random = LoadedDice(np.random.PCG64(seed))
    return envs, [Referee(rules, observation) for observation in observations]


def asked(envs, method):
    if isinstance(envs, YahtzeeVectorEnv):
        return getattr(envs, method)()
    return np.array(envs.call(method))


def step_and_check(envs, referees, actions, illegal_reward=None):
    observations, rewards, are_over, are_truncated, info = envs.step(np.array(actions))
    assert observations in envs.observation_space
    assert not are_truncated.any()
    assert np.array_equal(asked(envs, "action_masks"), info["action_mask"])
    for game, action in enumerate(actions):
        if referees[game].is_over:
            referees[game] = Referee(referees[game].rules.name, observations[game])
            assert rewards[game] == 0
        elif referees[game].mask()[action]:
            assert rewards[game] == referees[game].reward_for(action, observations[game])
        else:
            assert rewards[game] == illegal_reward
        referee = referees[game]
        assert (observations[game].tolist(), are_over[game]) == (
            referee.observation(),
            referee.is_over,
        )
        if referee.is_over:
            expected = [isinstance(envs, YahtzeeVectorEnv)] * ACTIONS
        else:
            expected = referee.mask()
        assert info["action_mask"][game].tolist() == expected


def chasing(referees, rng):
    return [0 if referee.is_over else referee.chase_a_yahtzee(rng) for referee in referees]


@pytest.mark.parametrize("loaded", [False, True])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", first_few(8, RULES))
def test_masks_and_rewards_are_the_oracles(rules, form, loaded):
    envs, referees = begun(rules, form, 50, loaded)
    rng, jokers, games = random.Random(0), 0, 0
    for _ in range(120):
        step_and_check(envs, referees, chasing(referees, rng))
        jokers += sum(oracle.is_extra_yahtzee(each.filled, each.dice) for each in referees)
        games += sum(each.is_over for each in referees)
    assert games >= 150
    assert jokers > (1000 if loaded else 20)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("reward", [-0.5, 0])
def test_with_an_illegal_reward_any_action_may_be_tried(form, reward):
    envs, referees = begun("hasbro-2016", form, 40, loaded=True, illegal_reward=reward)
    rng, games = random.Random(0), 0
    for _ in range(300):
        actions = [rng.randrange(HOLDS - 5, ACTIONS) for _ in referees]
        step_and_check(envs, referees, actions, illegal_reward=reward)
        games += sum(each.is_over for each in referees)
    assert games > 40


@pytest.mark.parametrize("form", FORMS)
def test_a_game_that_reaches_the_step_limit_is_cut_short_and_begun_again(form):
    envs = gymnasium.make_vec(NAME, 1, form, max_episode_steps=2)
    envs.reset(seed=0)
    for _ in range(2):
        first, last, ignored = (envs.step([action]) for action in (44, 43, 44))
        assert [bool(step[3][0]) for step in (first, last, ignored)] == [False, True, False]
        assert last[4]["action_mask"][0].tolist() == [1] * 43 + [0, 0]
        assert (ignored[0][0, 5:].tolist(), ignored[1][0]) == ([2] + [0] * 13, 0)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("hold", [0, 0b00001, 0b10110, 0b01111])
def test_the_dice_are_fair(form, hold):
    envs = gymnasium.make_vec(NAME, 100, form)
    seen, keeps, expected = Counter(), Counter(), Counter()
    for seed in range(0, 10_000, 100):
        before, _ = envs.reset(seed=seed)
        after, *_ = envs.step(np.full(100, hold))
        seen.update(map(tuple, after[:, :5].tolist()))
        keeps.update(held_by(hold, dice) for dice in before[:, :5].tolist())
    for keep, count in keeps.items():
        expected.update({roll: count * chance for roll, chance in throws(keep)})
    chi_squared = sum((seen[roll] - count) ** 2 / count for roll, count in expected.items())
    assert seen.keys() <= expected.keys()
    assert chi_squared < len(expected) + 4 * math.sqrt(2 * len(expected))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", first_few(1, [RULES[4], RULES[0], RULES[5]]))
def test_the_values_are_those_of_a_plain_solver(rules, form):
    envs, referees = begun(rules, form, 4, loaded=True)
    rng, options, checked = random.Random(0), plain_solver(Rules.named(rules)), Counter()
    for _ in range(40):
        step_and_check(envs, referees, chasing(referees, rng))
        for referee, values in zip(referees, asked(envs, "action_values"), strict=True):
            if referee.is_over:
                final = referee.paid if form == "vector_entry_point" else np.nan
                np.testing.assert_array_equal(values, [final] * ACTIONS)
            elif len(referee.filled) >= 11:
                np.testing.assert_allclose(values, plain_values(referee, options), rtol=1e-12)
                checked[referee.rolls_left] += 1
    assert checked.keys() == {0, 1, 2}


def test_many_games_have_the_values_that_advise_gives_also_after_an_autoreset():
    envs, referees = begun(RULES[4], "vector_entry_point", 600, loaded=True)
    rng = random.Random(0)
    for _ in range(45):
        step_and_check(envs, referees, chasing(referees, rng))
    for referee, values in zip(referees, envs.action_values(), strict=True):
        if not referee.is_over:
            card = Scorecard(referee.filled, yahtzee_bonuses=referee.bonuses, rules=referee.rules)
            best = advise(card, referee.dice, referee.rolls_left)[0]
            assert np.nanmax(values) == pytest.approx(best.expected_score, abs=1e-6)
            assert (~np.isnan(values)).tolist() == referee.mask()


def plain_values(referee, options):
    position = frozenset(referee.filled.items()), referee.bonuses, referee.dice
    worth = options(*position, referee.rolls_left)
    if referee.rolls_left:
        worth = worth | {referee.dice: max(options(*position, referee.rolls_left - 1).values())}
    choices = [held_by(hold, referee.dice) for hold in range(HOLDS)] + oracle.BOXES
    return [worth.get(choice, np.nan) for choice in choices]


def totals_and_losses(rules, games, agent):
    """Of each game's first episode. A game that ends early begins another, which is not counted."""
    envs = gymnasium.make_vec(NAME, games, rules=rules)
    envs.reset(seed=0)
    points, losses, is_counted = np.zeros(games), np.zeros(games), np.ones(games, dtype=bool)
    while is_counted.any():
        values = envs.action_values()
        actions = agent(values)
        losses += is_counted * (np.nanmax(values, axis=1) - values[np.arange(games), actions])
        _, rewards, are_over, _, _ = envs.step(actions)
        points += is_counted * rewards
        is_counted &= ~are_over
    return points, losses


def is_near(samples, mean):
    return abs(samples.mean() - mean) < 3 * samples.std() / math.sqrt(len(samples))


@pytest.mark.slow
@pytest.mark.parametrize("rules", OPTIMA)
def test_the_best_actions_average_the_optimum(rules):
    points, _ = totals_and_losses(rules, 20_000, lambda values: np.nanargmax(values, axis=1))
    assert is_near(points, OPTIMA[rules])


@pytest.mark.slow
def test_an_agents_total_and_its_loss_add_up_to_the_optimum():
    rng = np.random.default_rng(0)

    def sloppy(values):
        return np.nanargmax(values + rng.normal(0, 3, values.shape), axis=1)

    points, losses = totals_and_losses("forced-joker", 20_000, sloppy)
    assert losses.mean() > 20
    assert is_near(points + losses, OPTIMA["forced-joker"])


@pytest.mark.parametrize("arguments", [{}, {"illegal_reward": -1, "rules": "no-joker"}])
def test_gymnasiums_own_checks(arguments):
    check_env(gymnasium.make(NAME, **arguments))
    env = gymnasium.make(NAME, disable_env_checker=False, render_mode="ansi", **arguments)
    env.reset(seed=0)
    env.step(0)
    assert "Grand total" in env.render()


def test_the_vector_form_looks_like_gymnasiums_own_and_takes_its_wrappers():
    def layout(results):
        *arrays, info = results
        return info.keys(), [(array.shape, array.dtype) for array in [*arrays, *info.values()]]

    ours, theirs = gymnasium.make_vec(NAME, 3), gymnasium.make_vec(NAME, 3, "sync")
    assert isinstance(ours, YahtzeeVectorEnv)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert ours.action_space == theirs.action_space
    assert ours.observation_space == theirs.observation_space
    assert layout(ours.reset(seed=0)) == layout(theirs.reset(seed=0))
    assert layout(ours.step([0, 1, 44])) == layout(theirs.step([0, 1, 44]))

    assert [info.keys() for info in DictInfoToList(ours).reset()[1]] == [{"action_mask"}] * 3
    wrapped = RecordEpisodeStatistics(ours)
    wrapped.reset(seed=0)
    for action in ACTION_OF.values():
        observations, *_, info = wrapped.step([action] * 3)
    cards = [dict(zip(oracle.BOXES, points - 1, strict=True)) for points in observations[:, 6:]]
    assert info["episode"]["r"].tolist() == [oracle.grand_total(card, 0) for card in cards]


def test_the_recipe_of_1_2_0_still_runs_and_has_the_same_spaces():
    old, env = recipe.Yahtzee(), gymnasium.make(NAME)
    assert (env.action_space, env.observation_space) == (old.action_space, old.observation_space)
    (_, info), is_over, points = old.reset(seed=1), False, 0
    while not is_over:
        _, reward, is_over, _, info = old.step(np.flatnonzero(info["action_mask"])[0])
        points += reward
    assert points == totals(old.game.card).grand_total


def first_legal_steps(env, count):
    return [env.step(env.action_masks().argmax(axis=-1)) for _ in range(count)]


@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 5)])
def test_a_seed_or_a_copy_repeats_a_game_whatever_is_done_to_its_results(make):
    env, other = make(NAME), make(NAME)
    env.reset(seed=7)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), other]
    observation, info = other.reset(seed=7)
    for array in (observation, info["action_mask"], other.action_masks()):
        array[:] = 0
    steps = first_legal_steps(env, 39)
    assert all(data_equivalence(first_legal_steps(twin, 39), steps, True) for twin in twins)
    assert len(pickle.dumps(env)) < 20_000
    assert len({env.reset()[0].tobytes() for _ in range(10)}) > 5
    env.reset(seed=8)
    assert not data_equivalence(first_legal_steps(env, 39), steps)


def test_the_card_is_rendered_and_given():
    env = gymnasium.make(NAME, render_mode="ansi", rules="forced-joker")
    first, _ = env.reset(seed=0)
    second, *_ = env.step(ACTION_OF["chance"])
    assert (env.card.boxes, env.card.rules.name) == ({"chance": sum(first[:5])}, "forced-joker")
    dice = "".join(map(str, second[:5]))
    assert env.render() == f"{env.card}\n\nDice: {dice}. Rolls left: 2."


def test_pictures_are_refused_with_the_error_that_stable_baselines3_expects():
    with pytest.raises(TypeError, match="render_mode is 'rgb_array'; expected 'ansi' or None"):
        YahtzeeEnv(render_mode="rgb_array")


class OnlySixes(np.random.Generator):
    def integers(self, throws, size):
        return np.full(size, throws - 1)

    def random(self):
        return 1 - 2**-53


ILLEGAL = [
    ([0, 0], 3, "no rolls are left"),
    ([ACTION_OF["chance"]], ACTION_OF["chance"], "Chance is filled"),
    ([ACTION_OF["yahtzee"]], ACTION_OF["aces"], "keeps this extra Yahtzee out of Aces; .* as 37,"),
]


@pytest.mark.parametrize(("before", "action", "reason"), ILLEGAL)
def test_an_illegal_action_is_named(before, action, reason):
    env, envs = gymnasium.make(NAME), gymnasium.make_vec(NAME, 3)
    for each in (env, envs):
        each.np_random = OnlySixes(np.random.PCG64())
        each.reset()
    for earlier in before:
        env.step(earlier)
        envs.step([earlier] * 3)
    with pytest.raises(IllegalActionError, match=f"^action {action} is illegal, .*{reason}"):
        env.step(action)
    sixes = ACTION_OF["sixes"]
    with pytest.raises(
        IllegalActionError, match=f"^action {action} is illegal in game 2, .*{reason}"
    ):
        envs.step([sixes, sixes, action])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (44, "action 44 is illegal"),
        (45, "action is 45; expected a whole number from 0 to 44"),
        (-1, "action is -1"),
        (2.0, "action is 2.0"),
        (np.True_, "expected a whole number"),
        ([1], r"action is \[1\]"),
        (None, "action is None"),
    ],
)
def test_a_refused_action_changes_nothing(action, message):
    check_refusal(gymnasium.make(NAME), 44, action, message)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 44], "action 44 is illegal in game 1"),
        ([0, 45], "game 1 is 45; expected a whole number from 0 to 44"),
        ([-1, 0], "game 0 is -1"),
        (np.array([0, 2**64 - 1], dtype=np.uint64), "game 1 is 18"),
        ([0.0, 1.0], "expected an array of whole numbers"),
        ([True, False], "expected an array of whole numbers"),
        ([[0], [0]], r"is \(2, 1\); expected \(2,\)"),
        (0, r"is \(\); expected \(2,\)"),
    ],
)
def test_refused_actions_change_no_game(actions, message):
    check_refusal(gymnasium.make_vec(NAME, 2), [44, 44], actions, message)


def check_refusal(env, first, refused, message):
    env.reset(seed=0)
    env.step(first)
    twin = copy.deepcopy(env)
    with pytest.raises(YahtzeeError, match=message):
        env.step(refused)
    assert data_equivalence(first_legal_steps(env, 5), first_legal_steps(twin, 5), True)


def test_a_game_must_be_under_way():
    env, envs = gymnasium.make(NAME, illegal_reward=-1), gymnasium.make_vec(NAME, 1)
    calls = [env.action_masks, env.action_values, env.render, lambda: env.step(0)]
    for call in [*calls, envs.action_masks, envs.action_values, lambda: envs.step([0])]:
        with pytest.raises(ResetNeeded, match=r"call reset\(\)"):
            call()
    env.reset(seed=0)
    first_legal_steps(env, 39)
    with pytest.raises(GameOverError, match=r"call reset\(\)"):
        env.step(0)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_arguments_that_would_be_ignored_or_spoil_the_rewards_are_refused(make):
    with pytest.raises(YahtzeeError, match="illegal_reward is nan; expected a finite number"):
        make(NAME, illegal_reward=math.nan)
    with pytest.raises(YahtzeeError, match="a reset has no options"):
        make(NAME).reset(options={"reset_mask": np.array([False])})


def test_the_vector_form_needs_a_game_and_does_not_render():
    with pytest.raises(YahtzeeError, match="num_envs is 0; expected a whole number from 1"):
        gymnasium.make_vec(NAME, 0, render_mode=None)
    with pytest.raises(YahtzeeError, match="render_mode is 'ansi'; expected None"):
        gymnasium.make_vec(NAME, 2, render_mode="ansi")
