"""Draws the pieces that `query board` lists. It knows where each place lies, and nothing of how pieces move."""

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Collection
from itertools import pairwise

Point = tuple[float, float]

SIZE, RADIUS = 520, 27
#: A piece's colour, and that of the count on it.
COLOURS = {"p1": ("white", "black"), "p2": ("#222", "white"), "p3": ("#c33", "white"), "p4": ("#26b", "white")}

SQUARES = {
    f"{file}{rank}": (60.0 + 80 * x, 500.0 - 80 * rank) for x, file in enumerate("abcdef") for rank in range(1, 6)
}
CORNERS = {29: (470, 470), 5: (470, 50), 10: (50, 50), 15: (50, 470)}
TRACKS = [
    [29, 1, 2, 3, 4, 5],
    [5, 6, 7, 8, 9, 10],
    [10, 11, 12, 13, 14, 15],
    [15, 16, 17, 18, 19, 29],
    [5, 20, 21, 22, 23, 24, 15],
    [10, 25, 26, 22, 27, 28, 29],
]


def stations() -> dict[str, Point]:
    points = {}
    for track in TRACKS:
        (x0, y0), (x1, y1) = CORNERS[track[0]], CORNERS[track[-1]]
        for at, station in enumerate(track):
            share = at / (len(track) - 1)
            points[str(station)] = (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
    return points


class Board(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_click: Callable[[str], None]) -> None:
        super().__init__(parent, width=SIZE + 170, height=SIZE, background="#dcc08a", highlightthickness=0)
        self.on_click = on_click
        #: Every spot that is drawn, by its place. A hand or a home has one for each seat, as `hand:p1`.
        self.points: dict[str, Point] = {}
        self.bind("<Button-1>", self.click)

    def lay_out(self, game: str, seats: list[str]) -> None:
        self.delete("all")
        self.points = stations() if game == "yut" else dict(SQUARES)
        for start, end in (pair for track in TRACKS if game == "yut" for pair in pairwise(track)):
            self.create_line(*self.points[str(start)], *self.points[str(end)], width=2, fill="#654")
        for column, tray in enumerate(["hand", "home"] if game == "yut" else ["hand"]):
            x = SIZE + 50 + 75 * column
            self.create_text(x, 55, text=tray, fill="black")
            self.points |= {f"{tray}:{seat}": (x, 100 + 80 * row) for row, seat in enumerate(seats)}

    def show(self, pieces: list[str], picked: Collection[str], offered: Collection[str]) -> None:
        """Draws `pieces`, with a blue ring round the spots that are picked and a green one round those offered."""
        self.delete("spot")
        stacks = {word if word in self.points else word.split(":")[0]: (word, n) for word, n in Counter(pieces).items()}
        for spot, (x, y) in self.points.items():
            word, count = stacks.get(spot, ("", 0))
            fill, ink = COLOURS[word.split(":")[1]] if count else ("#c9a968", "#654")
            ring, width = ("#06f", 5) if spot in picked else ("#0a3", 3) if spot in offered else ("#654", 1)
            self.create_oval(
                x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS, fill=fill, outline=ring, width=width, tags="spot"
            )
            if ":" in spot or count > 1:
                self.create_text(x, y, text=count, fill=ink, font=("", 16, "bold"), tags="spot")
            elif not count:
                self.create_text(x, y, text=spot, fill=ink, tags="spot")

    def click(self, event: "tk.Event[tk.Canvas]") -> None:
        for spot, (x, y) in self.points.items():
            if (event.x - x) ** 2 + (event.y - y) ** 2 <= RADIUS**2:
                return self.on_click(spot)
