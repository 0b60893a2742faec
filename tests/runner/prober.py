"""A bot that runs the statements in `ATTEMPTS` at its first move, and says on standard error which failed."""

import sys

ATTEMPTS: list[str] = []


def attempt_all() -> None:
    for line in ATTEMPTS:
        try:
            exec(line, {name: __import__(name) for name in ["os", "socket", "subprocess", "resource", "time"]})
            print("done:", line, file=sys.stderr)
        except Exception as error:
            print("failed:", line, "#", repr(error), file=sys.stderr)


if __name__ == "__main__":
    for command in sys.stdin:
        if command.startswith("go"):
            attempt_all()
            break
        if command.startswith(("ugi\n", "isready")):
            print("option name Data type string\noption name Threads type spin\nugiok" if command == "ugi\n" else "readyok", flush=True)
