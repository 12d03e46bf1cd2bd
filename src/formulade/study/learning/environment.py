"""A race in which agents take turns. Dice and bots play inside `step`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from formulade.bots.bot import Bot
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS, Car
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.errors import BadFileError, IllegalAnswerError
from formulade.records.new import new_race
from formulade.study.learning.numbering import ACTIONS, numbered
from formulade.study.learning.observations import SIZE, Observer
from formulade.study.users_bot import Answerer, UsersBot

ROUND_COST = 0.01
"""In a race of one lap. It is shared out over more, so that crashing never pays in a long race."""

Observation = dict[str, Any]


class _Agents(Bot):
    """Stands in the agents' seats, and says what `step` was told."""

    chosen: Answer

    def answer(self, race: Race) -> Answer:
        return self.chosen


class RaceEnv(AECEnv[str, Observation, int | None]):
    metadata = {"name": "formulade_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    race: Race
    """The race as it stands, from the first `reset` on."""

    def __init__(
        self,
        board: str | Path | Board = "monza",
        *,
        agents: int = 2,
        opponents: Sequence[str | Answerer] = (),
        laps: int = 1,
        weather: Weather | Literal["roll"] = "sun",
        rules: Mapping[str, Any] | None = None,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if not 1 <= agents <= MAX_CARS - len(opponents):
            raise BadFileError(
                "A race needs at least one agent, and takes at most {most} cars.", most=MAX_CARS
            )
        if render_mode not in (None, "ansi", "human"):
            raise BadFileError("“render_mode” must be “ansi”, “human” or None.")
        self.render_mode = render_mode
        self.possible_agents = [f"driver_{seat}" for seat in range(agents)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._stand_in = _Agents()
        seats = [BotSeat(agent, self._stand_in) for agent in self.possible_agents]
        for n, bot in enumerate(opponents):
            seats.append(BotSeat(f"bot_{n}", make_bot(bot) if isinstance(bot, str) else UsersBot(bot)))
        names = [entrant.name for entrant in seats]
        checked = new_race(
            board, names, laps=laps, weather="sun" if weather == "roll" else weather, rules=rules
        )
        self._simulation = Simulation(checked.board, seats, checked.laps, 0, weather, checked.rules)
        self._simulation.prepare()
        self._observer = Observer(checked.board)
        self._dice = Random()
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice = Random(int(seed))
        self._skip_agent_selection = None  # type: ignore[assignment]
        # A frail car may be knocked out before anyone has chosen anything. That is no episode.
        while True:
            self.agents = list(self.possible_agents)
            self.rewards = dict.fromkeys(self.agents, 0.0)
            self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
            self.terminations = dict.fromkeys(self.agents, False)
            self.truncations = dict.fromkeys(self.agents, False)
            self.infos = {agent: {} for agent in self.agents}
            self.race = self._simulation.on_the_grid(self._dice)
            self._rounds_paid = dict.fromkeys(self.agents, 0)
            self._play_on()
            if not any(self.terminations.values()):
                return

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (number := np.asarray(action).item()) not in self._actions:
            raise IllegalAnswerError(
                "{name} can't take action {action}, only {actions}.",
                name=agent,
                action=action,
                actions=", ".join(map(str, sorted(self._actions))),
            )
        self._stand_in.chosen = self._actions[number].answer
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        self._pay_for_rounds(agent, self.race.round)
        self._play_one()
        self._play_on()
        self._accumulate_rewards()
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        actions = self.options(agent)
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(actions)] = 1
        return {
            "observation": self._observer.observe(self.race, self._seats[agent], actions),
            "action_mask": mask,
        }

    def options(self, agent: str) -> dict[int, Any]:
        """The engine's option for each action that is open to the agent now."""
        question = self.race.question
        return dict(self._actions) if question and question.car.name == agent else {}

    def render(self) -> str | None:
        race = self.race
        lines = [f"{race.board.name}, round {race.round}, {'wet' if race.raining else 'dry'}"]
        lines += [f"{place:2} {car.name:9} {_state(car)}" for place, car in enumerate(race.standings, 1)]
        if self.render_mode == "human":
            print(*lines, sep="\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        """It holds nothing open, but PettingZoo wants this beside `render`."""

    def _play_on(self) -> None:
        """Up to an agent's next choice, or until none is racing."""
        self._actions: dict[int, Any] = {}
        while (question := self.race.question) and not all(self.terminations.values()):
            if question.kind != "die" and question.car.name in self._seats:
                self.agent_selection, self._actions = question.car.name, numbered(question)
                return
            self._play_one()

    def _play_one(self) -> None:
        now = self.race.round
        self.race = self._simulation.step(self.race, self._dice)
        for agent in self.agents:
            car = self.race.cars[self._seats[agent]]
            if not car.racing and not self.terminations[agent]:
                self._pay_for_rounds(agent, now)
                self.rewards[agent] += 1 - (car.place - 1) / len(self.race.cars) if car.place else -1
                self.terminations[agent] = True
                self.infos[agent] = {"status": car.status, "place": car.place, "rounds": now}

    def _pay_for_rounds(self, agent: str, up_to: int) -> None:
        self.rewards[agent] -= (up_to - self._rounds_paid[agent]) * ROUND_COST / self.race.laps
        self._rounds_paid[agent] = up_to


def _state(car: Car) -> str:
    if not car.racing:
        return car.status
    wear = ", ".join(f"{part} {left}" for part, left in car.wear.items())
    return f"lap {car.lap} on {car.cell.id} in gear {car.gear}: {wear}"
