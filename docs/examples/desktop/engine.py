"""The engine as a child process: commands go to its standard input, and replies come from its standard output."""

import subprocess
from itertools import takewhile


class EngineError(Exception):
    """The engine refused a command, or has exited."""


class Engine:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        declared = [words for words in self.ask("ugi", "ugiok") if words[:2] == ["option", "name"]]
        #: The values that each combo option takes.
        self.choices = {words[2]: words[8::2] for words in declared if words[4] == "combo"}

    def ask(self, command: str, last: str) -> list[list[str]]:
        """Sends a command, and gives the words of each reply up to the one that begins with `last`."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        replies = []
        for line in self.process.stdout:
            replies.append(line.split())
            if replies[-1][:1] == [last]:
                errors = [" ".join(words[3:]) for words in replies if words[:3] == ["info", "string", "error:"]]
                if errors:
                    raise EngineError(errors[0])
                return replies
        raise EngineError("the engine has exited")

    def tell(self, command: str) -> None:
        """Sends a command that has no reply unless it is refused."""
        self.ask(f"{command}\nisready", "readyok")

    def query(self, question: str) -> list[str]:
        return self.ask(f"query {question}", "response")[-1][1:]

    def best_move(self, limits: str) -> str:
        return self.ask(f"go {limits}", "bestmove")[-1][1]

    def clicks(self, move: str) -> list[str]:
        """The places that spell a move: its origin, its end and any piece that it removes. A pass has none."""
        words = self.query(f"move {move}")
        if words[0] != "path":
            return []
        # The path ends at the next keyword, and each of those is longer than any place.
        end = list(takewhile(lambda word: len(word) <= 2, words[1:]))[-1]
        removed = [words[words.index("removes") + 1]] if "removes" in words else []
        places = ["home" if end == "h" else end, *("hand" if place == "h" else place for place in removed)]
        return self.query(f"origin {move}") + places

    def close(self) -> None:
        self.process.communicate()
