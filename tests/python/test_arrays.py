import copy
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import program, run

from yote_engine import Batch, Engine, Game, read_moves
from yote_engine.pettingzoo import env

HOUSE_RULES = {"BackDo": True, "Shortcuts": "optional", "Retrace": True, "Players": 3}
JUMP = Game(moves="c3 c4 a1 f1 a5 f5").fen()


def any_legal(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


def played(batch, steps=60):
    for _ in range(steps):
        batch.step(batch.observe()[1].argmax(axis=1))
    return [game.history() for game in batch.games()]


@pytest.mark.parametrize(
    ("game", "rules", "checksum"),
    [
        ("yote", {"RemoveFromHand": True}, 2909250412),
        ("yote-phased", {"QuietLimit": 30}, 2823383544),
        ("yut", HOUSE_RULES, 457529094),
    ],
)
def test_the_coding_is_that_of_version_0_1(game, rules, checksum):
    table, found = env(game, **rules), 0
    table.reset(seed=1)
    for step in range(3000):
        if table.last()[2]:
            table.reset()
        for view in map(table.observe, table.agents):
            found = zlib.crc32(view["observation"].tobytes() + view["action_mask"].tobytes(), found)
        legal = np.flatnonzero(table.last()[0]["action_mask"])
        table.step(legal[found % len(legal)])
    assert found == checksum


@pytest.mark.parametrize(("name", "rules"), [("yote", {"RemoveFromHand": True}), ("yut", HOUSE_RULES)])
def test_a_batch_plays_what_its_games_would(name, rules):
    batch, rng, begun, ended = Batch(name, 8, seed=1, **rules), np.random.default_rng(1), [None] * 8, 0
    for _ in range(400):
        games, turns, (observations, masks) = batch.games(), batch.turns, batch.observe()
        actions = any_legal(masks, rng)
        rewards, over = batch.step(actions)
        for at, (game, later) in enumerate(zip(games, batch.games())):
            assert np.array_equal(observations[at], game.observation(begun=begun[at])) and turns[at] == game.turn
            assert np.array_equal(masks[at], game.action_mask(begun[at]))
            move = game.move_for(actions[at], begun[at])
            begun[at] = None if move else actions[at]
            game = game.after(move) if move else game
            assert over[at] == bool(game.result())
            won = [1 if seat == game.winner() else -1 / (game.players - 1) for seat in range(game.players)]
            assert rewards[at].tolist() == ([0] * game.players if game.winner() is None else won)
            if over[at]:
                ended += 1
                assert later.hands() == Game(name, **rules).hands()
            else:
                assert later.history()[: len(game.history())] == game.history()
    assert ended >= 8


def test_a_batch_throws_by_the_odds():
    first = [game.history()[0] for game in Batch("yut", 20_000, seed=2).games()]
    for throw, weight in Game("yut").odds().items():
        assert first.count(throw) == pytest.approx(32 * weight, abs=4 * (32 * weight) ** 0.5)


def test_copies_of_a_batch_are_alike_only_with_a_seed():
    seeded, unseeded = Batch("yut", 4, seed=1), Batch("yut", 4)
    assert played(pickle.loads(pickle.dumps(seeded))) == played(seeded) == played(Batch("yut", 4, seed=1))
    assert played(copy.deepcopy(unseeded)) != played(unseeded)
    assert len(set(map(tuple, played(seeded)))) == 4


def test_an_illegal_action_in_a_batch_changes_nothing_or_loses():
    batch = Batch("yote", 2)
    for actions, error, cause in [
        ([0, 181], ValueError, "game 1: action 181 is not legal"),
        ([0, 256], ValueError, "action 256"),
        ([0], ValueError, "shape"),
        ([0.0, 1.0], TypeError, "integers"),
    ]:
        with pytest.raises(error, match=cause):
            batch.step(actions)
    assert batch.games() == [Game(), Game()]
    rewards, over = Batch("yote", 2, illegal="lose").step(np.array([0, 181], np.uint8))
    assert (rewards.tolist(), over.tolist()) == ([[0, 0], [-1, 0]], [False, True])


def test_a_game_refuses_what_it_cannot_observe():
    for call, cause in [
        (lambda: Game().observation(2), "seat cannot be 2"),
        (lambda: Game().observation(begun=0), "the whole of a1"),
        (lambda: Game().action_mask(-1), "not legal"),
        (lambda: Game("yut").actions("do"), "throws are not actions"),
        (lambda: Batch("yote", 0), "size"),
        (lambda: Engine().evaluate([Game(), Game("yote-phased")]), "rules differ"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert Game().perft(np.int64(2)) == 870


@pytest.mark.parametrize("name", ["yote", "yut"])
def test_evaluate_foretells_the_search(name):
    batch, rng, engine = Batch(name, 200, seed=1), np.random.default_rng(1), Engine()
    for _ in range(25):
        batch.step(any_legal(batch.observe()[1], rng))
    assert np.all((engine.evaluate(batch)[1] > 0) <= batch.observe()[1])
    games = batch.games()
    values, policies = engine.evaluate(games)
    assert policies.sum(axis=1) == pytest.approx(1, abs=1e-5)
    found = [engine.search(game, nodes=300) for game in games]
    searched = [2 * each.chances[game.turn] - 1 for game, each in zip(games, found)]
    assert np.corrcoef(values, searched)[0, 1] > 0.9
    chosen = [game.actions(each.move)[0] for game, each in zip(games, found)]
    assert np.mean(policies.argmax(axis=1) == chosen) > 0.5


def test_evaluate_knows_removals_endings_and_throws():
    batch = Batch(fen=JUMP)
    assert Engine().evaluate(batch)[1].argmax() == Game(fen=JUMP).actions("c3c5xf1")[0]
    batch.step([Game(fen=JUMP).actions("c3c5xf1")[0]])
    assert np.flatnonzero(Engine().evaluate(batch)[1]).tolist() == [155, 179]
    values, policies = Engine().evaluate(Game(fen="6/6/2wb2/6/5b w 0 0", moves="c3e3xf1"))
    assert (values.tolist(), policies.any()) == ([-1], False)
    # The first of two players with two pieces each wins 50.54% of perfect games.
    values, policies = Engine().evaluate([Game("yut", Pieces=2)])
    assert values[0] == pytest.approx(0.0108, abs=0.02) and not policies.any()


@pytest.mark.parametrize("game", [Game(moves="c3 c4 a1 f1"), Game("yut", "0,0,3,7/0,0,5,9 1 gae move")])
def test_mcts_gives_the_visits_of_each_move(game):
    found = Engine(Search="mcts").search(game, nodes=500)
    assert sorted(found.visits) == sorted(game.moves())
    assert sum(found.visits.values()) == pytest.approx(found.nodes, abs=2)
    assert max(found.visits, key=found.visits.get) == found.move
    assert Engine().search(game, nodes=500).visits is None


@pytest.mark.parametrize("game", ["yote", "yut"])
def test_recorded_moves_become_arrays(game):
    flags = ["--game", game, "--games", 2, "--seed", 1, "--record-moves", "--out", "run"]
    assert run(program("yote-runner"), "run", "hard", "random", *flags).returncode == 0
    arrays = read_moves("run")
    rows = [line.split(",", 2)[:2] for line in Path("run/moves.csv").read_text().splitlines()[1:]]
    assert sorted(set(zip(arrays["games"], arrays["plies"]))) == [(int(game), int(ply)) for game, ply in rows]
    assert arrays["masks"][np.arange(len(arrays["actions"])), arrays["actions"]].all()
    assert np.array_equal(arrays["rewards"], np.where(arrays["bots"] == "hard", 1, -1))
    assert np.array_equal(np.isnan(arrays["scores"]), arrays["bots"] == "random")
    if game == "yote":
        removals = (arrays["actions"] >= 150) & (arrays["actions"] <= 180)
        assert removals.any() and np.array_equal(arrays["observations"][:, 0, 0, 5], removals)
    Path("run/moves.csv").write_bytes(Path("run/moves.csv").read_bytes().replace(b"hard", b"Jos\xe9"))
    with pytest.warns(UserWarning, match="guessed the encoding"):
        assert "José" in read_moves("run/moves.csv")["bots"]
