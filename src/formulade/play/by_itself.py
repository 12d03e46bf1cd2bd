"""All that happens without a person: the dice, forced choices, bots, and stand-ins for those out of time."""

from dataclasses import replace

from formulade.bots.roster import make_bot
from formulade.engine.answers import Answer
from formulade.play.game import Action, Game
from formulade.play.setup import PERSON
from formulade.play.waiting import Waiting

STAND_IN = "rookie"
"""The most cautious bot."""
_BOT_TEMPO_MS = (1000, 2400)
"""A bot's least time over a choice. It takes up to twice that, which is about what people take."""


def _unattended(game: Game) -> Game | None:
    return (
        None
        if game.paused
        else next((side for side in game.sides() if not side.over and not side.asking), None)
    )


def runs_by_itself(game: Game) -> bool:
    return _unattended(game) is not None


def next_by_itself(game: Game) -> Action | None:
    """None if only people are waited for, or nobody."""
    side = _unattended(game)
    if side is None or (waiting := side.weekend.waiting) is None:
        return None
    if waiting.kind == "die":
        return side.rolled(waiting)
    if len(waiting.options) == 1:
        return side.answered(waiting, waiting.options[0].answer, "forced")
    driver = side.drivers[waiting.seat]
    bot, by = (STAND_IN, "stand-in") if driver == PERSON else (driver, "bot")
    action = side.answered(waiting, _bot_answer(side, bot, waiting), by)
    return {**action, "ms": _bot_time(side, waiting.seat)} if side.weekend.lap else action


def _bot_time(game: Game, seat: int) -> int:
    least, most = _BOT_TEMPO_MS
    tempo = least + game.dice.number(f"tempo/{seat}", most - least)
    return tempo + game.dice.number(f"pause/{game.actions}", tempo)


def _bot_answer(game: Game, name: str, waiting: Waiting) -> Answer:
    bot, weekend = make_bot(name), game.weekend
    if waiting.kind != "tyres" and weekend.on_track:
        return bot.answer(weekend.on_track)
    if waiting.purpose == "lap":
        rules = replace(weekend.rules, qualifying=True)
        return {"tyres": bot.choose_tyres(weekend.board, 1, "rain" if weekend.raining else "sun", rules)}
    return {"tyres": bot.choose_tyres(weekend.board, weekend.setup.laps, weekend.sky or "sun", weekend.rules)}
