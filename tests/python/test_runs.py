"""`match` with the runner's folders and tests, and `rate`."""

import csv
import random
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pandas
import pytest
from conftest import ROOT, files, program, run

from yote_engine import Engine, match, rate, read_moves


def wanderer(game, limits):
    return random.choice(game.moves())


def nth(at, game, limits):
    return game.moves()[at]


@pytest.mark.parametrize(
    ("bots", "settings", "flags"),
    [
        (["medium", "random"], {"sprt": (0, 100), "record_moves": True}, ["--sprt", "0,100", "--record-moves"]),
        (
            ["easy", "random", "random", "random"],
            {"game": "yut", "lineups": 4, "games": 2, "anchor": {"easy": 1000}},
            ["--game", "yut", "--lineups", 4, "--games", 2, "--anchor", "easy=1000.0"],
        ),
    ],
)
def test_the_folder_is_the_runners(bots, settings, flags):
    results = match(bots, out="ours", seed=3, **settings)
    assert run(program("yote-runner"), "run", *bots, "--seed", 3, "--out", "theirs", *flags).returncode == 0
    assert files("ours") == files("theirs") and results.folder == Path("ours")
    assert results.verdict == ("H1" if "sprt" in settings else None)
    assert len(results.games) == len(Path("ours/games.csv").read_text().splitlines()) - 1
    stored = {row["bot"]: float(row["elo"]) for row in csv.DictReader(Path("ours/elo.csv").read_text().splitlines())}
    assert {row["bot"]: row["elo"] for row in results.ratings} == pytest.approx(stored, abs=0.01)


def test_a_match_goes_on_after_an_exception_and_no_game_is_lost_to_it():
    calls = []

    def fragile(game, limits):
        calls.append(None)
        if len(calls) == 150:
            raise KeyError("once")
        return wanderer(game, limits)

    with pytest.raises(KeyError, match="once"):
        match(fragile, "random", games=10, out="run", record_moves=True)
    assert 1 < len(Path("run/games.csv").read_text().splitlines()) < 11
    assert len(match(fragile, "random", games=10, out="run", record_moves=True).games) == 10
    calls_so_far = len(calls)
    assert len(match(fragile, "random", out="run", record_moves=True).games) == 10 and len(calls) == calls_so_far
    longer = match(fragile, "random", games=14, out="run", record_moves=True)
    whole = match(fragile, "random", games=14, record_moves=True)
    assert longer.games == whole.games and whole.folder == Path("results/run-0001")
    assert np.array_equal(read_moves("run")["actions"], read_moves(whole.folder)["actions"])


def test_the_throws_are_secret_by_default_where_another_program_plays():
    play, template = partial(match, game="yut", Pieces=1, threads=1), ROOT / "bots/template.py"
    first, second = play(template, "random", games=2, out="run"), play(template, "random", games=2)
    assert first.seed != second.seed and min(first.seed, second.seed) >> 32
    longer = play(template, "random", games=4, out="run")
    assert longer.seed == first.seed and longer.games == play(template, "random", games=4, seed=first.seed).games
    assert play(wanderer, "random", games=2).seed == match(template, "random", games=2, QuietLimit=10).seed == 0


def test_a_folder_of_entrants_has_equal_means():
    Path("class").mkdir()
    Path("class/wide.toml").write_text("[options]\nSearch = 'random'\nThreads = 2")
    with pytest.warns(UserWarning, match="every entrant has one thread"):
        match("class", "random", games=2, movetime=1000, out="run")
    assert 'Threads = "1"' in Path("run/run.toml").read_text()


def test_a_folder_is_not_mixed_with_another_match():
    match({"mine": partial(nth, 0)}, "random", games=2, out="run")
    before = files("run")
    for player, settings, cause in [
        (partial(nth, 0), {"nodes": 10}, "holds another match"),
        (partial(nth, 0), {"seed": 1}, "seed"),
        (partial(nth, -1), {}, "force=True"),
        (wanderer, {}, "one name would stand for two players"),
        ("easy", {}, "holds another match"),
    ]:
        with pytest.raises(ValueError, match=cause):
            match({"mine": player}, "random", games=2, out="run", **settings)
    refused = run(program("yote-runner"), "resume", "run", "--games", 4)
    assert refused.returncode == 2 and "it is a Python function" in refused.stderr
    assert files("run") == before
    with pytest.warns(UserWarning, match="mix two engines"):
        assert len(match({"mine": wanderer}, "random", games=4, out="run", force=True).games) == 4


# A function's hash differs from one version of Python to the next, which only `force` accepts.
@pytest.mark.filterwarnings("ignore:.*mix two engines")
def test_a_stored_run_with_a_function_goes_on():
    shutil.copytree(ROOT / "tests/formats/python-run-1", "run")
    stored = Path("run/games.csv").read_text()
    results = match(wanderer, "random", game="yut", Pieces=1, games=4, out="run", force=True)
    assert Path("run/games.csv").read_text().startswith(stored) and len(stored.splitlines()) == 3
    assert [row["p1"] for row in results.games] == ["wanderer", "random"] * 2


def test_either_side_resumes_the_others_folder():
    match({"weak": Engine(Level=2)}, "random", games=2, out="run")
    assert run(program("yote-runner"), "resume", "run", "--games", 4).returncode == 0
    assert match(out="run", games=6).games == match({"weak": Engine(Level=2)}, "random", games=6).games


def test_rate_takes_every_form_of_the_same_games():
    played = match("easy", "random", wanderer, game="yut", games=10, out="run")
    frame = pandas.DataFrame(played.games)
    forms = [played, played.games, frame, frame.itertuples(), pandas.read_csv("run/games.csv"), "run", [Path("run")]]
    for rows in forms:
        assert rate(rows).ratings == [pytest.approx(row) for row in played.ratings]


def test_rate_takes_other_peoples_tables():
    frame = pandas.DataFrame({"A": ["x", "y", "x", "x"], "B": ["y", "x", "y", "y"], "g": [2, 0, 1, None]})
    frame["h"], roles = [1, 1, 1, None], {"p1": "A", "p2": "B", "score1": "g", "score2": "h"}
    with pytest.warns(UserWarning, match=r"rows\[3\]"):
        found = rate(frame, columns=roles, anchor="y")
    assert [(row["bot"], row["wins"], row["draws"]) for row in found.ratings] == [("x", 2, 1), ("y", 0, 1)]
    assert found.ratings[1]["elo"] == 0
    assert rate([("x", "y", "1-0"), ("y", "x", "0-1")] * 200, sprt=(0, 50)).verdict == "H1"
    with pytest.raises(ValueError, match=r"rows\[1\]"):
        rate([("x", "y", "1-0"), ("y", "x", "perhaps")])
    with pytest.raises(ValueError, match="no finished games"):
        rate([])


def test_a_guessed_encoding_is_a_warning():
    Path("club.csv").write_bytes(b"p1,p2,result\nJos\xe9,Ann,1-0\n")
    with pytest.warns(UserWarning, match="guessed the encoding"):
        assert rate("club.csv").ratings[0]["bot"] == "José"
    Path("bot.toml").write_bytes(b"name = 'Jos\xe9'\n[options]\nLevel = 1")
    with pytest.warns(UserWarning, match="guessed the encoding"):
        assert match("bot.toml", "random", games=2).games[0]["p1"] == "José"
