"""One name is one player: a function is known again by its code, its data and its files."""

import random
import shutil
import sqlite3
import sys
import sysconfig
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest
from conftest import ROOT, run

from yote_engine import match

play = partial(match, game="yut", Pieces=1, games=2, out="run")


def test_new_weights_make_another_player():
    class Net:
        def __init__(self):
            self.weights, self.calls = np.zeros(1, int), 0

        def __call__(self, game, limits):
            self.calls += 1
            return game.moves()[self.weights[0]]

    net = Net()
    match(net, "random", games=2, out="run")
    match(net, "random", games=4, out="run")
    net.weights[0] = -1
    with pytest.raises(ValueError, match="two players: Net"):
        match(net, "random", games=4, out="run")


HELPERS = """
import functools
AT = 0
def plain(): return 0
@functools.cache
def cached(): return 0
def among(): return int("a" in {"b", "c"})
class Search:
    DEPTH = 0
    calls = 0
    def method(self):
        Search.calls += 1
        return 0 * 1
    @staticmethod
    def static(): return 0
    @property
    def best(self): return 0
WEIGHTS = {"first": [0]}
def unused(): return 1
"""


@pytest.mark.parametrize(
    ("index", "old", "new"),
    [
        ("helpers.AT", "AT = 0", "AT = -1"),
        ("helpers.WEIGHTS['first'][0]", "[0]}", "[-1]}"),
        ("getattr(helpers, 'A' + 'T')", "AT = 0", "AT = -1"),
        ("helpers.plain()", "plain(): return 0", "plain(): return -1"),
        ("helpers.cached()", "cached(): return 0", "cached(): return -1"),
        ("-helpers.among()", '"b"', '"a"'),
        ("Search().method()", "0 * 1", "-1"),
        ("Search.DEPTH", "DEPTH = 0", "DEPTH = -1"),
        ("Search.static()", "static(): return 0", "static(): return -1"),
        ("Search().best", "best(self): return 0", "best(self): return -1"),
    ],
)
def test_a_change_in_a_module_or_class_that_a_function_uses_makes_another_player(index, old, new):
    def player(source):
        helpers = ModuleType("helpers")
        helpers.__file__ = "helpers.py"
        exec(source, vars(helpers))
        return eval(f"lambda game, limits: game.moves()[{index}]", {"helpers": helpers, "Search": helpers.Search})

    first = player(HELPERS)
    unused = "unused(): return 1" if "getattr" in index else "unused(): return 2"
    for same in [first, first, player(HELPERS.replace("unused(): return 1", unused))]:
        play({"mine": same}, "random")
    with pytest.raises(ValueError, match="two players: mine"):
        play({"mine": player(HELPERS.replace(old, new))}, "random")


SCRIPT = """
import random, sys, yote_engine
seen, generator = {{}}, random.Random()
def mine(game, limits):
    seen[game.fen()] = generator.random()
    open("notes.txt", "a").write(open("notes.txt").read()[:1] + "a")
    {}
    return game.moves()[at]
yote_engine.match(mine, "random", game="yut", Pieces=1, games=int(sys.argv[1]), out="run", force=len(sys.argv) > 2)
"""


@pytest.mark.parametrize(
    ("line", "file", "text"),
    [
        ("import helper; at = helper.AT", "helper.py", "AT = {}"),
        ("from tools.deep import pick; at = pick()", "tools/deep.py", "def pick(): return {}"),
        ("at = __import__('HELPER'.lower()).AT", "helper.py", "AT = {}"),
        ("at = int(open(f'weights-{game.players}' + '.TXT'.lower()).read())", "weights-2.txt", "{}"),
    ],
)
def test_another_process_knows_what_a_function_imports_and_opens(line, file, text):
    Path("tools").mkdir()
    Path("notes.txt").touch()
    Path("script.py").write_text(SCRIPT.format(line))
    Path(file).write_text(text.format(0))
    script = partial(run, sys.executable, "-B", "script.py")
    assert [script(games).stderr for games in (2, 4)] == ["", ""]
    Path(file).write_text(text.format(-1))
    assert "two players: mine" in script(6).stderr
    assert "mix two engines" in script(6, "force").stderr
    assert script(8).stderr == ""


def test_a_file_that_changes_in_mid_run_ends_the_match():
    def reader(game, limits):
        return Path("move.txt").read_text() or game.moves()[0]

    def change(played):
        Path("move.txt").write_text("z9")

    Path("move.txt").touch()
    with pytest.raises(RuntimeError, match="move.txt has changed in mid-run, so reader would be two players"):
        play(reader, "random", games=10**6, errors="forfeit", progress=change)
    assert "crash" not in Path("run/games.csv").read_text()


def test_a_stored_record_of_files_is_compared():
    Path("weights.txt").write_text("0\n")
    play({"mine": lambda game, _: game.moves()[0]}, "random")
    shutil.copy(ROOT / "tests/formats/python-opened-1.json", "run/.opened.json")
    play({"mine": lambda game, _: game.moves()[0]}, "random")
    Path("weights.txt").write_text("1\n")
    with pytest.raises(ValueError, match="weights.txt is now"):
        play({"mine": lambda game, _: game.moves()[0]}, "random")


LIBRARY = """
class Tensor:
    def __init__(self, values): self.values = values
    def numpy(self): return self.values
    def detach(self): return self
    cpu = double = detach
    def __reduce__(self): return int, (id(self),)
class Model:
    def __init__(self, weights): self._parameters = {"weight": Tensor(weights)}
    def __call__(self): return self._parameters["weight"].numpy()[0]
"""


def test_the_weights_in_a_librarys_model_are_compared(monkeypatch):
    library = ModuleType("library")
    library.__file__ = str(Path(sysconfig.get_path("purelib"), "library.py"))
    exec(LIBRARY, vars(library))
    monkeypatch.setitem(sys.modules, "library", library)

    def player(weight):
        held = SimpleNamespace(model=library.Model(np.array([weight])), generator=np.random.default_rng())
        return {"mine": lambda game, _: game.moves()[held.model()]}

    kept = player(0)
    for same in (kept, player(0)):
        play(same, "random")
    with pytest.raises(ValueError, match="two players: mine"):
        play(player(-1), "random")


def test_what_cannot_be_compared_needs_force():
    book = sqlite3.connect(":memory:")

    def booked(game, limits):
        return random.choice(game.moves()[book.execute("select 0").fetchone()[0] :])

    play(booked, "random")
    with pytest.raises(ValueError, match="its Connection cannot be compared"):
        play(booked, "random", games=4)
    with pytest.warns(UserWarning, match="mix two engines"):
        assert len(play(booked, "random", games=4, force=True).games) == 4
    book.close()
