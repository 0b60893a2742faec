import sys
from pathlib import Path

import pytest
from conftest import ROOT, program, run


def bot(body, preamble="", options=None):
    source = f"import os, random, yote_engine\n{preamble}\ndef choose(game, limits):\n    {body}\n"
    Path("mine.py").write_text(source + f"yote_engine.serve(choose, options={options})\n")
    return "mine.py"


def talk(script, *lines):
    return run(sys.executable, script, text="\n".join(lines))


@pytest.mark.parametrize("game", ["yote", "yut"])
@pytest.mark.parametrize(
    "body",
    [
        "print('bestmove a1', end=''); os.write(1, b'junk'); return random.choice(game.moves())",
        "return yote_engine.Engine(Level=2).search(game, limits).move",
    ],
)
def test_a_function_passes_every_trial(game, body):
    # A bot file without `assist` is also put through the trials for other hosts.
    Path("mine.toml").write_text(f'command = ["python3", "{bot(body)}"]')
    checked = run(program("yote-runner"), "check", "mine.toml", "--game", game, "--margin", 5000)
    assert checked.returncode == 0 and "ok      'go infinite' lasts until 'stop'" in checked.stdout, checked.stdout
    # A busy machine can make any bot a little late.
    assert all("a clock" in line for line in checked.stdout.splitlines() if line.startswith("  advice"))


@pytest.mark.parametrize(("example", "game"), [("yote_search.py", "yote"), ("yut_search.py", "yut")])
def test_the_examples_pass_too(example, game):
    checked = run(program("yote-runner"), "check", ROOT / "bots/examples" / example, "--game", game)
    assert checked.returncode == 0, checked.stdout


def test_the_runner_starts_a_bot_under_its_own_python_with_the_whole_game(monkeypatch):
    monkeypatch.setenv("PATH", "")
    script = bot("assert game.start_fen() == yote_engine.Game().fen(); return game.moves()[0]")
    assert run(program("yote-runner"), "run", script, "random", "--games", 2, "--out", "run").returncode == 0
    assert "crash" not in Path("run/games.csv").read_text()


def test_an_exception_reaches_the_author_with_its_line():
    script = bot("return game.moves()[99]")
    alone = talk(script, "go depth 1")
    assert alone.returncode == 1 and "Traceback" in alone.stderr
    checked = run(program("yote-runner"), "check", script)
    assert checked.returncode == 1
    assert "line 4, in choose" in checked.stdout and "IndexError" in checked.stdout


@pytest.mark.parametrize(
    ("body", "cause"),
    [("pass", "must return one of game.moves(), not None"), ("return 'z9'", "chose an illegal move 'z9'")],
)
def test_a_bad_answer_is_explained(body, cause):
    assert cause in talk(bot(body), "go depth 1").stderr


def test_the_function_sees_the_rules_the_game_and_the_limits():
    script = bot("print(game.rules['Players'], game.history(), limits.time, limits.seconds); return 'GAE@0'")
    setup = ["setoption name Game value yut", "setoption name Players value 3", "position startpos moves gae"]
    done = talk(script, *setup, "go p1time 3020 p2time 5 p3time 5", "query turn")
    assert (done.stdout, done.stderr) == ("bestmove gae@0\nresponse p1\n", "3 ['gae'] (3020, 5, 5) 0.1\n")


def test_it_is_not_asked_when_there_is_nothing_to_choose():
    lines = ["position startpos moves z9", "go depth 1", "setoption name Game value yut", "go depth 1", "go depth x"]
    done = talk(bot("raise SystemExit(3)"), *lines)
    assert (done.returncode, done.stdout.count("bestmove none")) == (0, 3)


@pytest.mark.parametrize("ending", ["stop", "quit", "uginewgame", ""])
def test_an_endless_search_hears_its_end(ending):
    script = bot("while not limits.expired(): pass\n    return 'c3'")
    assert talk(script, "go infinite", ending).stdout == "bestmove c3\n"


def test_declared_options_reach_the_function():
    options = {"Greed": (0.5, 0.0, 1.0), "Plies": (2, 1, 9), "Shy": False, "Mood": ["calm", "wild"], "Book": ""}
    script = bot("print(*limits.options.values()); return 'c3'", options=options)
    changes = ["greed value 0.25", "Plies value 3", "Shy value True", "Mood value WILD", "Book value my book"]
    lines = [f"setoption name {change}" for change in [*changes, "Greed value 2", "Plies value 1.5"]]
    done = talk(script, "ugi", "go depth 1", *lines, "go depth 1")
    assert done.stderr == "0.5 2 False calm \n0.25 3 True wild my book\n"
    assert "option name Plies type spin default 2 min 1 max 9\n" in done.stdout
    assert "error: Greed cannot be '2': it takes a number from 0.0 to 1.0" in done.stdout
    assert "error: Plies cannot be '1.5'" in done.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"Greed": (2, 0, 1)}, "not between"), ({"Greed": 0.5}, "(default, least, most)"), ({"seed": True}, "itself")],
)
def test_a_bad_option_is_explained(options, cause):
    assert cause in talk(bot("pass", options=options)).stderr


def test_tune_and_calibrate_vary_a_declared_option():
    body = """jumps = [move for move in game.moves() if "x" in move]
    return random.choice(random.random() < limits.options["Greed"] and jumps or game.moves())"""
    script, runner = bot(body, options={"Greed": (0.2, 0.0, 1.0)}), program("yote-runner")
    tuned = run(runner, "tune", script, "--vary", "Greed=::0.2", "--games", 64, "--seed", 1, "--out", "t")
    assert tuned.returncode == 0, tuned.stderr
    assert 'range = "0.0..1.0"\nstart = 0.2\n' in Path("t/tune.toml").read_text()
    assert float(Path("t/tune.csv").read_text().split(",")[-1]) > 0.2
    flags = ["--vary", "Greed=0.0..1.0", "--target", "score=0.8", "--precision", 150, "--seed", 1, "--out", "even.toml"]
    assert run(runner, "calibrate", script, "--against", "random", *flags).returncode == 0
    assert "Greed" in Path("even.toml").read_text()
