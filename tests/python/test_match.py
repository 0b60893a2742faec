import csv
import os
import random
import signal
import sys
import threading
from pathlib import Path

import pandas
import pytest
from conftest import program, run

from yote_engine import Engine, match


def wanderer(game, limits):
    return random.choice(game.moves())


@pytest.mark.parametrize("game", ["yote", "yut"])
def test_it_plays_the_games_and_gives_the_ratings_of_the_runner(game):
    Path("wanderer.py").write_text(
        "import random, yote_engine\nyote_engine.serve(lambda g, _: random.choice(g.moves()))"
    )
    flags = ["--game", game, "--games", 4, "--seed", 5, "--out", "run"]
    assert run(program("yote-runner"), "run", "wanderer.py", "easy", "random", *flags).returncode == 0
    games, ratings = (
        list(csv.DictReader(Path("run", name).read_text().splitlines())) for name in ("games.csv", "elo.csv")
    )
    columns = ["game", "p1", "p2", "result", "reason", "moves"]
    for player, threads in [(wanderer, 1), (wanderer, 3), (Path("wanderer.py"), 2)]:
        results = match(player, "easy", "random", game=game, games=4, seed=5, threads=threads)
        assert [[str(row[name]) for name in columns] for row in results.games] == [
            [row[name] for name in columns] for row in games
        ]
        assert {row["bot"]: row["elo"] for row in results.ratings} == pytest.approx(
            {row["bot"]: float(row["elo"]) for row in ratings}, abs=0.01
        )


def test_the_tables_go_into_pandas():
    told = []
    results = match({"weak": wanderer, "strong": Engine(Level=7)}, games=6, openings="yote", progress=told.append)
    games, ratings, winrates = map(pandas.DataFrame, (results.games, results.ratings, results.winrates))
    assert (list(games.winner), told[-1]) == (["strong"] * 6, 6)
    assert ratings[["rank", "bot", "score"]].values.tolist() == [[1, "strong", 1.0], [2, "weak", 0.0]]
    assert winrates.set_index("bot").loc["weak", ["opponent", "games", "losses"]].tolist() == ["strong", 6, 6]
    assert results.replay(6).result() == games.result[5]


def test_three_seats_and_house_rules():
    results = match([wanderer, wanderer, "easy"], game="yut", games=3, Players=3, Shortcuts="optional")
    assert {results.games[0][seat] for seat in ("p1", "p2", "p3")} == {"wanderer", "wanderer-2", "easy"}
    assert results.replay(1).rules["Shortcuts"] == "optional"


def test_a_function_runs_on_this_thread_and_leaves_the_random_stream_alone():
    seen = set()

    class Stateful:
        def new_game(self, seed):
            seen.add(seed)

        def __call__(self, game, limits):
            assert (threading.current_thread(), limits.depth) == (threading.main_thread(), 2)
            return wanderer(game, limits)

    before = random.getstate()
    match(Stateful(), "random", games=4, depth=2)
    assert len(seen) > 1 and random.getstate() == before


def test_an_exception_is_raised_or_forfeits():
    def broken(game, limits):
        raise KeyError("oops")

    with pytest.raises(KeyError, match="oops"):
        match(broken, "random")
    first = match(broken, "random", games=2, errors="forfeit").games[0]
    assert (first["winner"], first["reason"]) == ("random", "crash") and "KeyError: 'oops'" in first["forfeits"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines bots")
def test_a_bot_in_a_file_is_confined_unless_it_is_trusted(tmp_path):
    note, bot = tmp_path / "note.log", tmp_path / "bot.py"
    bot.write_text(f"import yote_engine\nopen({str(note)!r}, 'w')\nyote_engine.serve(lambda game, _: game.moves()[0])")
    with pytest.raises(ValueError, match="a denied access is the likely cause"):
        match(bot, "random", games=2)
    assert not note.exists()
    match(bot, "random", games=2, trust=True)
    assert note.exists()
    with pytest.raises(ValueError, match="may hold 1 MiB"):
        match(bot, "random", games=2, trust=True, memory=1)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux allots cores so")
def test_it_plays_as_many_games_at_once_as_it_has_cores():
    script = """
import os, yote_engine
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
os.cpu_count = lambda: 64
def count(_):
    print(len(os.listdir("/proc/self/task")))
yote_engine.match("easy", "random", games=20, progress=count)
"""
    assert max(map(int, run(sys.executable, "-c", script).stdout.split())) < 8


def test_ctrl_c_ends_a_match():
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        match("alphabeta", "mcts", movetime=600_000)


@pytest.mark.parametrize(
    ("players", "settings", "error", "cause"),
    [
        (["easy"], {}, ValueError, "bots"),
        (["easy", "hrad"], {}, ValueError, "the nearest is 'hard'"),
        (["easy", 4], {}, TypeError, "a player is"),
        (["easy", "hard"], {"nodes": 0}, ValueError, "nodes cannot be"),
        (["easy", "hard"], {"games": 0}, ValueError, "games"),
        (["easy", "hard"], {"seed": -1}, ValueError, "seed"),
        (["easy", "hard"], {"threads": 0}, ValueError, "threads"),
        (["easy", "hard"], {"openings": ["c3", "c3 c3"]}, ValueError, "occupied"),
        (["easy", "expectimax"], {}, ValueError, "does not play yote"),
    ],
)
def test_bad_input_names_its_cause(players, settings, error, cause):
    with pytest.raises(error, match=cause):
        match(*players, **settings)
