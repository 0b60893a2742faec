"""The tests run against the installed package, and the programs that came with it."""

import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TIMED = ("timings.csv", "report.html")

# A shell starts a background job with Ctrl-C ignored, which the tests and their programs would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def program(name):
    return str(Path(sysconfig.get_path("scripts")) / name)


def run(*command, text=""):
    return subprocess.run(list(map(str, command)), input=text, capture_output=True, encoding="utf-8", timeout=120)


def files(folder):
    """What a run's folder holds, less the two files that give the times of its moves."""
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if path.name not in TIMED}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
