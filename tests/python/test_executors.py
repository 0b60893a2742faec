"""`match(executor=…)`. Every cluster is on loopback, and is started and stopped here."""

import importlib
import multiprocessing
import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import ROOT, files, program, run

import yote_engine
from yote_engine import Engine, match

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the tests kill with signals")


def wanderer(game, limits):
    return random.choice(game.moves())


def processes(method="spawn", **settings):
    return ProcessPoolExecutor(2, multiprocessing.get_context(method), **settings)


@contextmanager
def dask_cluster():
    distributed = pytest.importorskip("distributed")
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        with distributed.Client(cluster) as client:
            yield client.get_executor()


@contextmanager
def ray_cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Without clusters Ray keeps to loopback.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        ray = pytest.importorskip("ray")
        # Ray gives its helpers only seconds to start, which is too little on a busy machine without bytecode.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        subprocess.run([sys.executable, "-c", "import ray.dashboard.agent"], check=True)
        # Even with no dashboard and no statistics, this process would ask cloud providers where it runs.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)

        class OnRay(Executor):
            def submit(self, function, *arguments):
                return ray.remote(function).remote(*arguments).future()

        ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        try:
            yield OnRay()
        finally:
            ray.shutdown()


class Watched(Executor):
    """Shows `watch` the games of each task."""

    def __init__(self, inner, watch):
        self.inner, self.watch = inner, watch

    def submit(self, function, task):
        self.watch(pickle.loads(task))
        return self.inner.submit(function, task)


@pytest.mark.filterwarnings("ignore:a worker died")
@pytest.mark.parametrize("cluster", [lambda: processes("fork"), dask_cluster, ray_cluster], ids=["pool", "dask", "ray"])
def test_a_killed_worker_changes_no_byte(cluster, tmp_path):
    caller, mark = os.getpid(), str(tmp_path / "killed")

    def deadly(game, limits):
        if os.getpid() != caller and len(game.history()) > 60 and not os.path.exists(mark):
            Path(mark).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return wanderer(game, limits)

    players, settings = [deadly, "easy", "mcts"], {"game": "yut", "games": 6, "nodes": 20, "record_moves": True}
    here = match(players, out="here", **settings)
    with cluster() as executor:
        there = match(players, out="there", executor=executor, **settings)
    assert Path(mark).exists() and there.games == here.games
    assert files("there") == files("here")


@pytest.mark.filterwarnings("ignore:.*only repeat")
def test_adjudication_is_that_of_one_machine():
    # One piece each and far apart is seen to be drawn at once, and after 512 games that is trusted.
    Path("book.txt").write_text("5b/6/6/6/w5 w 0 0 0")
    Path("ab.toml").write_text("[options]\nEval = 'classical'\nHash = 1\n")
    flags = "--rule QuietLimit=10 --openings book.txt --nodes 4 --games 2 --adjudicate --draw-plies 2 --draw-score 60"
    assert run(program("yote-runner"), "run", "ab.toml", "ab.toml", *flags.split(), "--out", "here").returncode == 0
    shutil.copytree("here", "there")
    here = match(out="here", games=600)
    with ThreadPoolExecutor(3) as executor:
        match(out="there", games=600, executor=executor)
    assert "adjudicated" in {row["reason"] for row in here.games}
    assert files("there") == files("here")


def test_modules_bot_files_and_nets_travel(tmp_path, monkeypatch):
    Path("bots").mkdir()
    Path("bots/helper.py").write_text("AT = int(open('at.txt').read())")
    Path("bots/at.txt").write_text("-1")
    Path("bots/last.py").write_text(
        "import helper, yote_engine\n"
        "yote_engine.serve(lambda game, _: game.moves()[helper.AT if 'yote-worker-' in helper.__file__ else 0])"
    )
    Path("mine").mkdir()
    Path("mine/my_bots.py").write_text("def pick(moves): return moves[0]\ndef first(g, _): return pick(g.moves())")
    shutil.copy(ROOT / "src/core/yote/eval/net/yote.net", "own.net")
    sizes = []

    def take_the_net_away(task):
        sizes.append(len(task["bundle"] or ""))
        if any(sizes):
            Path("own.net").unlink(missing_ok=True)

    with processes() as pool:
        list(pool.map(time.sleep, [0.1, 0.1]))
        monkeypatch.syspath_prepend(tmp_path / "mine")
        first = importlib.import_module("my_bots").first
        Path("mine/my_bots.py").unlink()
        players = first, "bots/last.py", {"net": Engine(EvalFile="own.net")}
        there = match(*players, games=4, nodes=50, batch=2, executor=Watched(pool, take_the_net_away))
    del sys.modules["my_bots"]
    assert there.games == match(first, {"last": lambda g, _: g.moves()[-1], "net": Engine()}, games=4, nodes=50).games
    assert 0 < sum(map(bool, sizes)) < len(there.games)


def test_modules_that_a_function_imports_as_it_runs_travel_or_are_refused_by_name(tmp_path, monkeypatch):
    Path("mine/late_tools").mkdir(parents=True)
    Path("mine/late_tools/inner.py").write_text("def at():\n    from . import leaf\n    return leaf.AT")
    Path("mine/late_tools/leaf.py").write_text("AT = -1")
    Path("mine/computed.py").write_text("AT = -1")

    def last(game, limits):
        from late_tools.inner import at

        return game.moves()[at()]

    def hidden(game, limits):
        return game.moves()[importlib.import_module("COMPUTED".lower()).AT]

    with processes() as pool:
        list(pool.map(time.sleep, [0.1, 0.1]))
        monkeypatch.syspath_prepend(tmp_path / "mine")
        there = match(last, "random", games=2, executor=pool)
        with pytest.raises(ModuleNotFoundError, match="computed"):
            match(hidden, "random", games=2, errors="forfeit", executor=pool)
    assert there.games == match({"last": lambda game, _: game.moves()[-1]}, "random", games=2).games


def test_the_files_that_a_function_opens_on_a_worker_are_compared():
    def reader(game, limits):
        return game.moves()[int(Path("AT.TXT".lower()).read_text())]

    Path("at.txt").write_text("0")
    with ThreadPoolExecutor(2) as executor:
        match(reader, "random", games=2, out="run", executor=executor)
    Path("at.txt").write_text("-1")
    with pytest.raises(ValueError, match="at.txt is now"):
        match(reader, "random", games=4, out="run")


def test_a_test_stops_within_a_batch_for_each_worker():
    sent, settings = [], {"game": "yut", "sprt": (0, 40)}
    with ThreadPoolExecutor(3) as pool:
        executor = Watched(pool, lambda task: sent.extend(task["games"]))
        there = match("easy", wanderer, executor=executor, batch=4, **settings)
    assert there.verdict == "H1" and len(there.games) <= len(sent) <= len(there.games) + 3 * 4
    assert there.games == match("easy", wanderer, **settings).games


def test_it_finds_all_the_workers():
    seen = set()

    class Slow(ThreadPoolExecutor):
        def submit(self, function, task):
            return super().submit(lambda: (seen.add(threading.get_ident()), time.sleep(0.3), function(task))[-1])

    with Slow(12) as executor:
        match("random", "random", games=100, batch=2, executor=executor)
    assert len(seen) == 12


def test_a_killed_caller_is_resumed():
    script = """
import concurrent.futures, os, random, sys, yote_engine
def die(played):
    if played >= int(sys.argv[2]):
        os.kill(os.getpid(), 9)
yote_engine.match(lambda game, _: random.choice(game.moves()), "random", games=60, record_moves=True, batch=2,
    out=sys.argv[1], progress=die, executor=concurrent.futures.ProcessPoolExecutor(2))
"""
    command = [sys.executable, "-c", script]
    killed = subprocess.Popen([*command, "resumed", "10"], start_new_session=True)
    try:
        assert killed.wait(120) == -9
        # Its workers are still there.
        assert len(Path("resumed/games.csv").read_text().splitlines()) < 61
        for folder in ("resumed", "whole"):
            subprocess.run([*command, folder, "99"], check=True, timeout=120)
    finally:
        os.killpg(killed.pid, signal.SIGKILL)
    assert files("resumed") == files("whole")


def test_a_worker_of_another_version_is_refused_by_name():
    with processes(initializer=exec, initargs=("import yote_engine; yote_engine.__version__ = '0.0.9'",)) as pool:
        with pytest.raises(
            RuntimeError, match=rf"\(process \d+\) has yote-engine 0.0.9, not {yote_engine.__version__}"
        ):
            match("easy", "random", executor=pool)


def test_an_exception_on_a_worker_is_raised_or_forfeits():
    def broken(game, limits):
        raise KeyError("oops")

    with ThreadPoolExecutor(2) as executor:
        with pytest.raises(KeyError, match="oops") as caught:
            match(broken, "random", executor=executor)
        assert "in broken" in str(caught.value.__cause__)
        first = match(broken, "random", games=2, errors="forfeit", executor=executor).games[0]
        assert first["forfeits"] == "p1:crash: KeyError: 'oops'"
        lock = threading.Lock()
        with pytest.raises(TypeError, match="cannot be sent to the workers"):
            match(lambda game, _: lock, "random", executor=executor)


@pytest.mark.filterwarnings("ignore:a worker died")
def test_a_bot_that_kills_every_worker_ends_the_match():
    with processes("fork") as pool, pytest.raises(RuntimeError, match="terminated abruptly"):
        match(lambda *_: os._exit(1), "random", executor=pool)
