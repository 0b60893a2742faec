import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from yote_engine import Engine, Limits
from yote_engine.pettingzoo import env, raw_env

# PettingZoo advises against any dict of observation and mask but those of its own board games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

HOUSE_RULES = {"BackDo": True, "Shortcuts": "optional", "Retrace": True}
SETTINGS = [
    ("yote", {}),
    ("yote", {"RemoveFromHand": True, "opponent": "easy", "seat": 1}),
    ("yote-phased", {}),
    ("yut", {}),
    ("yut", {"Players": 4, **HOUSE_RULES}),
    ("yut", {"Players": 3, "opponent": 2, "seat": 2}),
]


def play(table, seed, choose=lambda rng, legal: rng.choice(legal)):
    """Each agent's last reward."""
    table.reset(seed=seed)
    rng, rewards = random.Random(0), {}
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        table.step(None if over else choose(rng, np.flatnonzero(observation["action_mask"])))
    return rewards


@pytest.mark.parametrize(("game", "settings"), SETTINGS)
def test_pettingzoos_own_tests_pass(game, settings):
    api_test(env(game, **settings), num_cycles=1000)
    seed_test(lambda: env(game, **settings))
    render_test(lambda render_mode=None: env(game, render_mode=render_mode, **settings))


@pytest.mark.parametrize(("game", "rules"), [("yote", {"RemoveFromHand": True}), ("yut", HOUSE_RULES)])
def test_actions_and_moves_are_one_to_one(game, rules):
    table, rng = env(game, **rules).unwrapped, random.Random(2)
    table.reset(seed=1)
    while not table.game.result():
        spellings = {table.actions(move): move for move in table.game.moves()}
        assert len(spellings) == len(table.game.moves())
        chosen, plies = rng.choice(list(spellings)), len(table.game.history())
        for at, action in enumerate(chosen):
            allowed = {actions[at] for actions in spellings if actions[:at] == chosen[:at]}
            assert set(np.flatnonzero(table.last()[0]["action_mask"])) == allowed
            table.step(action)
        assert table.game.history()[plies] == spellings[chosen]


def test_the_removal_is_a_second_action_that_sees_the_jump():
    table = env(fen="6/2b3/2w3/6/b5 w 0 0")
    table.reset()
    table.step(30 + 4 * 14 + 2)
    planes = table.last()[0]["observation"]
    assert (table.agent_selection, planes[0, 0, 5]) == ("player_0", 1)
    assert np.argwhere(planes[:, :, :2]).tolist() == [[0, 0, 1], [4, 2, 0]]
    table.step(150)
    assert table.rewards == {"player_0": 1, "player_1": -1} and all(table.terminations.values())


def test_the_seed_fixes_the_throws_and_rewards_sum_to_nothing():
    table, games = env("yut", Players=3), []
    for seed in (1, 2, 1):
        assert sorted(play(table, seed).values()) == [-0.5, -0.5, 1]
        games.append(table.unwrapped.game.history())
    assert games[0] == games[2] != games[1]


@pytest.mark.parametrize("opponent", [6, "medium", Engine(Elo=1500)])
def test_a_level_beats_a_random_agent(opponent):
    assert [play(env(opponent=opponent, seat=seat), 1) for seat in (0, 1)] == [{"player_0": -1}, {"player_1": -1}]


def pickled(table):
    return pickle.loads(pickle.dumps(table))


def first(rng, legal):
    return legal[0]


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
@pytest.mark.parametrize("game", ["yote", "yut"])
def test_copies_without_a_seed_play_different_games(game, clone):
    table = env(game, opponent="random")
    for _ in ("before a reset", "after one"):
        copies = [clone(table) for _ in range(3)]
        for each in copies:
            play(each, None, first)
        assert len({tuple(each.unwrapped.game.history()) for each in copies}) == 3
        table.reset()


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
@pytest.mark.parametrize("game", ["yote", "yut"])
@pytest.mark.parametrize("opponent", ["random", "easy", 8, "mcts", Engine(Search="mcts", Eval="rollout")])
def test_a_copy_in_mid_game_gets_the_same_replies(opponent, game, clone):
    tables = [env(game, opponent=opponent, limits=Limits(nodes=300))]
    tables[0].reset(seed=1)
    for step in range(12):
        if step in (1, 2, 4):
            tables.append(clone(tables[-1]))
        action = None if tables[0].last()[2] else np.flatnonzero(tables[0].last()[0]["action_mask"])[-1]
        for table in tables:
            table.reset() if action is None else table.step(action)
        assert len({tuple(table.unwrapped.game.history()) for table in tables}) == 1


def test_an_action_outside_the_mask_loses():
    table = env()
    table.reset()
    table.step(0)
    table.step(0)
    seen = {}
    for agent in table.agent_iter():
        _, reward, over, _, info = table.last()
        seen[agent] = reward, over, info["reason"]
        table.step(None)
    assert seen == {"player_0": (0, True, "illegal"), "player_1": (-1, True, "illegal")}


def test_bad_input_names_its_cause():
    for table, action in [(env(illegal="raise"), 181), (raw_env(), 181), (env(), 182)]:
        table.reset()
        with pytest.raises(ValueError, match=f"action {action} is not legal"):
            table.step(action)
    with pytest.raises(AttributeError, match="before reset"):
        env().last()
    with pytest.raises(TypeError):
        table.step("c3")
    with pytest.raises(TypeError, match="limits takes a Limits"):
        env(opponent=3, limits=100)
    for settings in [{"opponent": 11}, {"seat": 2}, {"render_mode": "gif"}, {"opponent": "esay"}]:
        with pytest.raises(ValueError, match=str(*settings.values())):
            env(**settings)
