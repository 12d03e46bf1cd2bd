"""All that happens without a person: the dice, forced choices, bots, and stand-ins for those out of time."""

from dataclasses import replace

from formulade.bots.roster import make_bot
from formulade.engine.answers import Answer
from formulade.play.actions import Answered
from formulade.play.game import Game
from formulade.play.setup import PERSON
from formulade.play.waiting import Waiting

STAND_IN = "rookie"
"""The most cautious bot, for a driver who has chosen no other."""
_BOT_TEMPO_MS = (1000, 2400)
"""A bot's least time over a choice. It takes up to twice that, which is about what people take."""


def automatic_answer(side: Game, now: int | None = None, stand_in: str = STAND_IN) -> Answered:
    """A bot may have to wait for a solution."""
    waiting, timed = side.weekend.waiting, side.weekend.lap is not None
    assert waiting is not None
    driver = side.drivers[waiting.seat]
    if waiting.is_a_choice:
        answer = _bot_answer(side, stand_in if driver == PERSON else driver, waiting)
        action = side.answered(waiting, answer, "stand-in" if driver == PERSON else "bot")
        return replace(action, ms=_bot_time(side, waiting.seat)) if timed else action
    if waiting.kind == "die":
        action = side.rolled(waiting)
    else:
        action = side.answered(waiting, waiting.options[0].answer, "forced")
    # However long the roll took to come, the driver's stopwatch starts from here.
    return replace(action, at=now) if timed and driver == PERSON else action


def _bot_time(game: Game, seat: int) -> int:
    least, most = _BOT_TEMPO_MS
    tempo = least + game.dice.number(f"tempo/{seat}", most - least)
    return tempo + game.dice.number(f"pause/{game.actions}", tempo)


def _bot_answer(game: Game, name: str, waiting: Waiting) -> Answer:
    bot, weekend = make_bot(name, game.weekend.setup.aim), game.weekend
    if waiting.kind != "tyres" and weekend.on_track:
        return bot.answer(weekend.on_track)
    if waiting.purpose == "refit":
        return dict(waiting.options[0].answer)
    rules, laps, sky = weekend.rules_for(waiting.seat), weekend.setup.laps, weekend.sky or "sun"
    if waiting.kind == "build":
        return {"build": dict(bot.build_for_weather(weekend.board, laps, sky, rules)), "seat": waiting.seat}
    if waiting.purpose == "lap":
        rules = replace(rules, qualifying=True)
        return {"tyres": bot.choose_tyres(weekend.board, 1, "rain" if weekend.raining else "sun", rules)}
    return {"tyres": bot.choose_tyres(weekend.board, laps, sky, rules)}
