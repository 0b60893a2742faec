import doctest
import inspect
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from conftest import ROOT, program, run
from websockets.sync.client import connect

import yote_engine
import yote_engine.pettingzoo


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/python*.md")), ids=lambda page: page.name)
def test_the_manuals_sessions_are_true(page):
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < tried


@pytest.mark.parametrize("game", ["yote", "yut"])
@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manuals_bot_passes(page, game):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    Path("mine.py").write_text(source)
    assert run(program("yote-runner"), "check", "mine.py", "--game", game).returncode == 0


@pytest.mark.parametrize("module", [yote_engine, yote_engine.pettingzoo])
def test_the_docstrings_are_there_and_true(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0 < tried
    for item in filter(inspect.isclass, map(vars(module).get, module.__all__)):
        members = [name for name in vars(item) if name[0] != "_" and inspect.isroutine(getattr(item, name))]
        assert item.__doc__ and [name for name in members if not inspect.getdoc(getattr(item, name))] == []


def test_the_package_imports_nothing_heavy():
    assert run(sys.executable, "-c", "import sys, yote_engine; sys.exit('numpy' in sys.modules)").returncode == 0


@pytest.mark.parametrize("name", ["yote-engine", "yote-runner", "yote-board"])
def test_each_program_reads_its_own_arguments(name):
    assert run(program(name), "--version").stdout == f"{name} {yote_engine.__version__}\n"
    assert run(program(name), "--no-such-flag").returncode == 2


def test_the_runners_exit_status_comes_through():
    assert run(program("yote-runner"), "run", "no-such-bot").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT for one process")
def test_ctrl_c_ends_the_engine():
    with subprocess.Popen([program("yote-engine")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as engine:
        engine.stdin.write(b"isready\n")
        assert engine.stdout.readline() == b"readyok\n"
        engine.send_signal(signal.SIGINT)
        assert engine.wait(60) == -signal.SIGINT


def test_the_board_serves_its_page_and_starts_its_engine():
    with subprocess.Popen(
        [program("yote-board"), "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as board:
        try:
            address = board.stdout.readline().strip()
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=60).read()
            assert b"main.js" in page
            with connect(f"ws{address[4:]}connect/builtin", origin=address[:-1], proxy=None) as socket:
                socket.send("isready")
                assert "readyok" in socket.recv(60)
        finally:
            board.terminate()
