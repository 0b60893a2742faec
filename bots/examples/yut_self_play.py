"""Learns Yut Nori by self-play, with NumPy alone, and then rates what it has learnt.

python bots/examples/yut_self_play.py [STEPS [GAMES]]

A small net learns the expected reward of the position after a move, for the seat that made it. Its target is
its own value one move later (temporal-difference learning), and it plays the move that it values most.
"""

import sys
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from yote_engine import Batch, Game, Limits, match

Array = NDArray[np.float32]
SIZE, HIDDEN, RATE = 128, 64, 0.003


class Agent:
    def __init__(self) -> None:
        rng, inputs = np.random.default_rng(1), len(Game("yut").observation())
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in [[inputs, HIDDEN], [HIDDEN]]]
        self.squares = [np.ones_like(weights) for weights in self.weights]

    def values(self, views: Array) -> tuple[Array, Array]:
        """The value of each observation, and the hidden layer."""
        hidden = np.maximum(4 * views @ self.weights[0], 0)
        return np.tanh(hidden @ self.weights[1]), hidden

    def learn(self, views: Array, targets: Array, rate: float) -> None:
        """One step of RMSProp."""
        values, hidden = self.values(views)
        errors = targets - values
        slopes = [views.T @ (np.outer(errors, self.weights[1]) * (hidden > 0)), errors @ hidden]
        for weights, squares, slope in zip(self.weights, self.squares, slopes):
            squares += 0.01 * (slope**2 - squares)
            weights += rate * slope / np.sqrt(squares + 1e-6)

    def choose(self, games: list[Game]) -> tuple[list[str], Array, Array]:
        """For each game the best move, the observation after it, and its value."""
        moves = [game.moves() for game in games]
        views = np.array([game.after(move).observation(game.turn) for game, own in zip(games, moves) for move in own])
        values, _ = self.values(views)
        starts = np.cumsum([0, *map(len, moves)])
        best = [values[start:end].argmax() for start, end in pairwise(starts)]
        rows = starts[:-1] + best
        return [own[at] for own, at in zip(moves, best)], views[rows], values[rows]

    def __call__(self, game: Game, limits: Limits) -> str:
        return self.choose([game])[0][0]


def train(steps: int) -> Agent:
    # The throws vary the games enough, so no random moves are needed.
    agent, batch = Agent(), Batch("yut", SIZE, seed=1)
    games = batch.games()
    moves, views, _ = agent.choose(games)
    for step in range(steps):
        seats, earlier = batch.turns, views
        rewards, over = batch.step([game.actions(move)[0] for game, move in zip(games, moves)])
        games = batch.games()
        moves, views, values = agent.choose(games)
        targets = np.where(over, rewards[np.arange(SIZE), seats], np.where(batch.turns == seats, values, -values))
        agent.learn(earlier, targets, RATE * (1 - step / steps))
    return agent


def main(steps: int = 3000, games: int = 400) -> None:
    print(match({"learner": train(steps)}, "easy", "medium", game="yut", games=games, gauntlet=True, seed=1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
