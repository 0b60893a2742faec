"""A function as a program that speaks the protocol."""

import os
import queue
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ._bot import Bot, ask, begin
from ._limits import Limits
from ._native import Dialogue, command_word
from ._options import Declared, Options


def serve(choose: Bot, name: str | None = None, options: Mapping[str, Declared] | None = None) -> None:
    """Speaks the protocol on standard input and output until `quit`, with `choose` picking the moves.

    `choose(game, limits)` returns one of `game.moves()`. It is called on this thread, and never when a throw
    is due. `random` and `numpy.random` are seeded from the host's `Seed`, so that a run can be repeated.
    From here on `print` goes to standard error. An exception is not caught: it ends the bot with a
    traceback, which the runner keeps.

    `name` is the bot's name in the handshake, by default that of its file.

    `options` declares settings that a bot file, `tune` and `calibrate` can change, and `choose` reads them
    as `limits.options[name]`. Each is `(default, least, most)`, which takes whole numbers if all three are
    ints; a bool; text; or a list of choices, the default first.
    """
    if not callable(choose):
        raise TypeError(f"serve takes a function of the game and the limits, not {type(choose).__name__}")
    own = Options(options or {})
    dialogue = Dialogue(name or Path(sys.argv[0]).stem.lstrip("-") or "bot", own.declarations(), own.set)
    host = _Host()
    # The answer to an endless or pondering `go`, until the host asks for it.
    withheld: list[str] = []
    game_seed = None
    while True:
        number, word, line = host.commands.get()
        if word == "isready":
            host.answer_isready(number)
            continue
        if word:
            host.say(withheld)
            withheld = []
        if word == "quit":
            return
        if word == "uginewgame":
            game_seed = None
        replies, question = dialogue.send(line)
        host.say(replies)
        if question:
            game, keywords, seed, must_wait = question
            limits = Limits(**keywords, options=own.values())
            with host.thinking(limits, number):
                if seed != game_seed:
                    begin(choose, game_seed := seed)
                move = ask(choose, game, limits, seed)
            # Few bots look at `searchmoves`, and the host must get one of them all the same.
            answer = f"bestmove {move if move in (limits.searchmoves or [move]) else limits.searchmoves[0]}"
            if must_wait:
                withheld = [answer]
            else:
                host.say([answer])


class _Host:
    """Standard input and output, taken out of the bot's reach, and a thread that listens while it thinks."""

    def __init__(self) -> None:
        self.commands: queue.SimpleQueue[tuple[int, str, str]] = queue.SimpleQueue()
        self._input = open(os.dup(0), encoding="utf-8", errors="replace")
        self._output = os.dup(1)
        # Moving the descriptors also catches what C libraries and child processes read and write.
        os.dup2(2, 1)
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        self._lock = threading.RLock()
        self._thought: Limits | None = None
        # The numbers of the latest commands that end any search before them, and an endless one.
        self._stop = self._change = -1
        self._unanswered: list[int] = []
        threading.Thread(target=self._listen, daemon=True).start()

    def say(self, lines: list[str]) -> None:
        unwritten = "".join(line + "\n" for line in lines).encode()
        with self._lock:
            while unwritten:
                try:
                    unwritten = unwritten[os.write(self._output, unwritten) :]
                except BrokenPipeError:
                    return

    @contextmanager
    def thinking(self, limits: Limits, number: int) -> Iterator[None]:
        with self._lock:
            self._thought = limits
            limits._stopped = self._stop > number or (limits.infinite and self._change > number)
            # An `isready` that came between the `go` and this moment must not wait for the move.
            while self._unanswered and not limits._stopped:
                self._unanswered.pop()
                self.say(["readyok"])
        try:
            yield
        finally:
            with self._lock:
                self._thought = None

    def answer_isready(self, number: int) -> None:
        with self._lock:
            if number in self._unanswered:
                self._unanswered.remove(number)
                self.say(["readyok"])

    def _listen(self) -> None:
        number = 0
        for number, line in enumerate(self._input):
            word = command_word(line)
            self._hear(number, word, line, ends_any_search=word in ("stop", "quit"))
        # At the end of input, as in a piped script, a search with a limit may finish.
        self._hear(number + 1, "quit", "", ends_any_search=False)

    def _hear(self, number: int, word: str, line: str, ends_any_search: bool) -> None:
        with self._lock:
            thought = self._thought
            if word == "isready" and thought and not thought._stopped:
                return self.say(["readyok"])
            if word == "isready":
                self._unanswered.append(number)
            elif word not in ("", "ponderhit"):
                self._change = number
                self._stop = number if ends_any_search else self._stop
                if thought and (ends_any_search or thought.infinite):
                    thought._stopped = True
            self.commands.put((number, word, line))
