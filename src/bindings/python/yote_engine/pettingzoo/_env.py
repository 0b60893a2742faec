"""The agent-environment cycle for either game."""

import operator
import random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._batch import loses
from .._bot import Bot
from .._limits import Limits
from .._native import Game
from ._opponent import Opponent
from ._pixels import pixels

Observation = dict[str, Any]
RENDER_MODES = ["ansi", "human", "rgb_array"]


class Env(AECEnv[str, Observation, int | None]):
    """Yote or Yut Nori as an AEC environment. `env` describes the arguments; here `illegal` is "raise".

    Attributes:
        game: The `Game` so far. Read it, and leave playing to `step`.
    """

    metadata = {"name": "yote_v0", "render_modes": RENDER_MODES, "is_parallelizable": False, "render_fps": 2}

    def __init__(
        self,
        game: str = "yote",
        *,
        opponent: int | str | Bot | None = None,
        seat: int = 0,
        limits: Limits | None = None,
        fen: str | None = None,
        render_mode: str | None = None,
        illegal: Literal["lose", "raise"] = "raise",
        **rules: bool | int | str,
    ) -> None:
        self._start = Game(game, fen, None, **rules)
        self.game = self._start.copy()
        if self.game.result():
            raise ValueError(f"the game is already over in {fen}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode cannot be {render_mode!r}: it takes one of {', '.join(RENDER_MODES)}")
        if operator.index(seat) not in range(self.game.players):
            raise ValueError(f"seat cannot be {seat}: it takes 0 to {self.game.players - 1}")
        if not isinstance(limits, Limits | None):
            raise TypeError(f"limits takes a Limits, as in Limits(nodes=1000), not {type(limits).__name__}")
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "name": f"{self.game.name.replace('-', '_')}_v0"}
        self._opponent = None if opponent is None else Opponent(opponent, limits)
        self._illegal_loses = loses(illegal)
        self._seats = {f"player_{each}": each for each in (range(self.game.players) if opponent is None else [seat])}
        self._throws = random.Random()
        self._is_seeded = False
        # The first action of a Yote jump, while its removal is to be chosen.
        self._begun: int | None = None

        self.possible_agents = list(self._seats)
        shape, actions = self.game.observation().shape, len(self.game.action_mask())
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game. `seed` fixes the throws and the opponent's play, in this game and those after it."""
        # Until there is a seed, each game has a new one from the system, so that copies play different games.
        if seed is not None or not self._is_seeded:
            self._throws.seed(None if seed is None else operator.index(seed))
            self._is_seeded = seed is not None
        self.game, self._begun = self._start.copy(), None
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        opponent_seed = self._throws.getrandbits(31)
        if self._opponent:
            self._opponent.new_game(opponent_seed)
        self._advance()

    def step(self, action: int | None) -> None:
        """Takes an action for the selected agent. `env` says what becomes of one that the mask rules out."""
        agent = self.agent_selection
        if self.terminations[agent]:
            return self._was_dead_step(action)
        if action is None:
            raise ValueError(f"{agent} must act: None is only for a game that is over")
        try:
            move = self.game.move_for(action, self._begun)
        except ValueError:
            if not self._illegal_loses or not self.action_spaces[agent].contains(operator.index(action)):
                raise
            EnvLogger.warn_on_illegal_move()
            return self._finish({agent: -1.0}, None, "illegal")
        self._begun = None if move else operator.index(action)
        if move:
            self.game.play(move)
        self._advance()

    def actions(self, move: str) -> tuple[int, ...]:
        """The actions that make up a legal move of `game`: two for a Yote jump with a removal, else one."""
        return self.game.actions(move)

    def observe(self, agent: str) -> Observation:
        mask = self.game.action_mask(self._begun)
        if agent != self.agent_selection or self.terminations.get(agent, True):
            mask.fill(0)
        return {"observation": self.game.observation(self._seats[agent], self._begun), "action_mask": mask}

    def render(self) -> Any:
        """Text for "ansi" and an array of pixels for "rgb_array". "human" prints the text."""
        if self.render_mode == "rgb_array":
            return pixels(self.game)
        text = str(self.game)
        if self._begun is not None:
            jump = next(move for move in self.game.moves() if self.game.actions(move)[0] == self._begun)
            text += f"\nAfter {jump[:4]}, a removal is due"
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _advance(self) -> None:
        """Throws and plays for the opponent until an agent must act, or the game is over."""
        game = self.game
        while not game.result():
            if game.must_throw:
                game.throw(self._throws)
            elif self._opponent is None or game.turn in self._seats.values():
                break
            else:
                game.play(self._opponent.reply(game))
        fen = game.fen()
        self.infos = {agent: {"fen": fen} for agent in self.agents}
        if result := game.result():
            winner, loss = game.winner(), -1 / (game.players - 1)
            rewards = {agent: 1.0 if seat == winner else loss for agent, seat in self._seats.items()}
            self._finish({} if winner is None else rewards, result, game.reason())
        else:
            self.agent_selection = f"player_{game.turn}"
        if self.render_mode == "human":
            self.render()

    def _finish(self, rewards: dict[str, float], result: str | None, reason: str | None) -> None:
        self.rewards.update(rewards)
        for agent in self.agents:
            self.terminations[agent] = True
            self.infos[agent].update(result=result, reason=reason)
        self._accumulate_rewards()


class _Ordered(OrderEnforcingWrapper[str, Observation, int | None]):
    """The wrapper's own way to the environment's attributes would take longer than all the rest of a step."""

    agents = property(operator.attrgetter("env.agents"))
    agent_selection = property(operator.attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


raw_env = Env


def env(game: str = "yote", **settings: Any) -> AECEnv[str, Observation, int | None]:
    """An environment for "yote", "yote-phased" or "yut". Capitalised keywords are rule options, as for `Game`.

    The agents are `player_0` and on, one for each seat, and the environment throws the sticks. An
    observation is a dict of `observation` and `action_mask`. The winner gets 1 and the others share -1.

    Keyword Args:
        opponent: A level from 1 to 10, the name of a built-in bot such as "easy", an `Engine` or any bot
            function. It plays every seat but `seat`, whose agent is then the only one.
        seat: The agent's seat when there is an opponent, from 0.
        limits: The opponent's `Limits`; 100,000 nodes by default.
        fen: The position that each game starts from.
        render_mode: "ansi", "human" or "rgb_array".
        illegal: What an action outside the mask does. With "lose", the default, it ends the game with -1 for
            its agent and 0 for the others, as in PettingZoo's own games. With "raise" it raises ValueError.
    """
    settings.setdefault("illegal", "lose")
    return _Ordered(Env(game, **settings))
