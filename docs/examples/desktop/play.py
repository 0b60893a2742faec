"""A desktop front end for Yote and Yut Nori. It has no rules of its own: the engine answers every question."""

import argparse
import random
import sys
import tkinter as tk
from functools import partial
from tkinter import messagebox, ttk

from board import Board
from engine import Engine, EngineError

YOU = "p1"
#: A limited level answers in a few milliseconds, and the window waits no longer than this for any other search.
LIMIT = "movetime 300"


class Window(tk.Tk):
    def __init__(self, engine: Engine, options: dict[str, str], pause: int = 600) -> None:
        for name, value in options.items():
            engine.tell(f"setoption name {name} value {value}")
        super().__init__()
        self.title("Yote and Yut Nori")
        self.engine, self.pause, self.rng = engine, pause, random.Random()
        self.timer: str | None = None
        self.settings: dict[str, ttk.Combobox] = {}
        bar = ttk.Frame(self, padding=4)
        menus = engine.choices | {"Level": [str(level) for level in range(1, 11)]}
        given = {name.title(): value.lower() for name, value in options.items()}
        for name, default in [("Game", "yote"), ("Level", "4"), ("Style", "balanced")]:
            box = self.settings[name] = ttk.Combobox(bar, values=menus[name], state="readonly", width=11)
            box.set(given.get(name, default))
            box.bind("<<ComboboxSelected>>", lambda _: self.new_game())
            ttk.Label(bar, text=name).pack(side="left", padx=4)
            box.pack(side="left")
        self.board = Board(self, self.click)
        self.status = ttk.Label(self, padding=4)
        self.buttons = ttk.Frame(self, padding=4)
        for widget in [bar, self.board, self.status, self.buttons]:
            widget.pack(fill="x")
        self.new_game()

    def report_callback_exception(self, kind: object, error: BaseException, trace: object) -> None:
        messagebox.showerror("Error", str(error))

    def new_game(self) -> None:
        values = {name: box.get() for name, box in self.settings.items()}
        for name, value in [*values.items(), ("Seed", str(self.rng.getrandbits(64)))]:
            self.engine.tell(f"setoption name {name} value {value}")
        self.engine.tell("uginewgame")
        self.seats = sorted({piece.split(":")[1] for piece in self.engine.query("board")})
        self.board.lay_out(values["Game"], self.seats)
        self.entries = 0
        self.advance(f"You are {YOU}, with the white pieces.")

    def advance(self, news: str, ending: str = "") -> None:
        """Shows the position, and hands the turn to whoever has it."""
        if self.timer:
            self.after_cancel(self.timer)
        if self.engine.query("gameover") == ["true"]:
            result, reason = self.engine.query("result") + self.engine.query("reason")
            ending = {f"{YOU}win": "You win", "draw": "Drawn"}.get(result, f"{result[:2]} wins") + f" ({reason})."
        self.turn = [] if ending else self.engine.query("turn")
        self.timer = self.after(self.pause, self.reply) if self.turn and self.turn[0] != YOU else None
        self.moves = {move: self.engine.clicks(move) for move in self.engine.query("moves") if self.turn == [YOU]}
        held = ", ".join(dict.fromkeys(move.split("@")[0] for move in self.moves if "@" in move))
        prompt = (f"Your turn: use {held}." if held else "Your turn.") if self.turn[:1] == [YOU] else ""
        self.news = f"{news} {ending or prompt}".strip()
        self.pick([])

    def pick(self, picked: list[str]) -> None:
        """Takes the clicks so far. They play a move once they spell one alone."""
        self.picked = picked
        begun = {move: clicks[len(picked) :] for move, clicks in self.moves.items() if clicks[: len(picked)] == picked}
        spelt = [move for move, rest in begun.items() if not rest]
        if picked and len(begun) == len(spelt) == 1:
            return self.play(spelt[0])
        offered = {spot for rest in begun.values() if rest for spot in self.spots([*picked, rest[0]])[-1:]}
        self.board.show(self.engine.query("board"), self.spots(picked), offered)
        self.status["text"] = "Choose a piece to remove." if len(picked) == 2 and offered else self.news
        actions = {"New game": self.new_game}
        if self.entries:
            actions["Undo"] = self.undo
        if self.turn == [YOU]:
            actions |= {"Hint": self.hint, "Offer a draw": self.offer_draw}
        if self.turn == [YOU, "throw"]:
            actions["Throw"] = lambda: self.play(self.throw())
        # Clicks cannot spell a pass, nor tell apart two results that take a piece to the same place.
        actions |= {move: partial(self.play, move) for move in spelt}
        for button in self.buttons.winfo_children():
            button.destroy()
        for text, command in actions.items():
            ttk.Button(self.buttons, text=text, command=command).pack(side="left")

    def spots(self, clicks: list[str]) -> list[str]:
        """Where the places of a move are drawn. A third place is a piece of the rival's."""
        owners = [YOU, YOU, self.seats[1]]
        return [place if place in self.board.points else f"{place}:{seat}" for place, seat in zip(clicks, owners)]

    def click(self, spot: str) -> None:
        """A click goes on with a move, begins another, or brings a piece straight from the hand."""
        place = spot.split(":")[0]
        for picked in [[*self.picked, place], [place], ["hand", place]]:
            if self.spots(picked)[-1] == spot and any(
                clicks[: len(picked)] == picked for clicks in self.moves.values()
            ):
                return self.pick(picked)
        self.pick([])

    def play(self, move: str, remark: str = "") -> None:
        self.engine.tell(f"moves {move}")
        self.entries += 1
        self.advance(f"{self.turn[0]}: {move}{remark}.")

    def throw(self) -> str:
        odds = self.engine.query("odds")
        return self.rng.choices(odds[::2], [int(weight) for weight in odds[1::2]])[0]

    def reply(self) -> None:
        """One entry of a computer's turn."""
        advice = self.engine.query("advice")
        if advice == ["resign"] and len(self.seats) == 2:
            self.advance("", "The computer resigns. You win.")
        elif self.turn[1:] == ["throw"]:
            self.play(self.throw())
        else:
            self.play(self.engine.best_move(LIMIT), ", and offers a draw" if advice == ["draw"] else "")

    def undo(self) -> None:
        """Goes back to your last choice."""
        while self.entries:
            self.engine.tell("undo")
            self.entries -= 1
            if self.engine.query("turn") == [YOU]:
                break
        self.advance("Taken back.")

    def hint(self) -> None:
        move = self.engine.best_move(f"{LIMIT} full")
        self.pick([])
        self.board.show(self.engine.query("board"), [], self.spots(self.moves[move]))
        self.status["text"] = f"Hint: {move}."

    def offer_draw(self) -> None:
        if self.engine.query("advice") == ["draw"]:
            self.advance("", "Drawn by agreement.")
        else:
            self.status["text"] = "The computer plays on."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("options", nargs="*", metavar="NAME=VALUE", help="such as Game=yut, Players=3 or Level=6")
    parser.add_argument("--engine", default="yote-engine", help="the program to start")
    arguments = parser.parse_args()
    try:
        engine = Engine(arguments.engine)
        Window(engine, dict(option.partition("=")[::2] for option in arguments.options)).mainloop()
        engine.close()
    except (OSError, EngineError, tk.TclError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
