"""A moment of a race as a picture and an order. It is read from the frames, which hold nobody's secrets."""

import json
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from formulade.circuits.drawing.poster import Piece, Poster, PosterRow
from formulade.language import Language
from formulade.library.posters import poster_png
from formulade.live.race import LiveRace


class Snapshot(NamedTuple):
    frames: int
    """How many it takes in. Frames are only ever added to, so this names it for good."""
    scene: dict[str, Any]
    cars: dict[str, Any]


def _moments(race: LiveRace, frames: int) -> Iterator[Snapshot]:
    moment = Snapshot(0, {}, {})
    for number, frame in enumerate(map(json.loads, race.frames[:frames]), 1):
        moment = Snapshot(number, moment.scene | frame["changes"], moment.cars | frame["cars"])
        yield moment


def snapshot(race: LiveRace, frames: int) -> Snapshot:
    """The lobby's seats come and go, so of the lobby there is only the present."""
    last = deque(_moments(race, frames), 1)[0]
    return (
        snapshot(race, len(race.frames))
        if last.scene["stage"] == "lobby" and frames < len(race.frames)
        else last
    )


def rounds_played(race: LiveRace) -> range:
    """To their end. A race that was opened from a record may have begun in any round."""
    weekend = race.game.weekend
    return range(weekend.garage.round, weekend.race.round + race.game.over if weekend.race else 0)


def round_ends(race: LiveRace) -> dict[int, Snapshot]:
    """After a rewind, a round's end is the one that stands."""
    ends: dict[int, Snapshot] = {}
    playing = 0
    for moment in _moments(race, len(race.frames)):
        number = moment.scene["round"] if moment.scene["stage"] == "race" else 0
        # One answer may end several rounds, as when every car has stalled.
        ends |= dict.fromkeys(range(playing or rounds_played(race).start, number), moment)
        if number and _is_over(moment):
            ends[number] = moment
            break
        playing = number
    return {number: end for number, end in ends.items() if number in rounds_played(race)}


def _is_over(moment: Snapshot) -> bool:
    return all(moment.cars[str(seat)]["status"] != "racing" for seat in moment.scene["order"])


class Bulletin(NamedTuple):
    heading: str
    order: list[str]
    poster: Poster

    @property
    def text(self) -> str:
        return "\n".join([self.heading, *(f"{place}. {line}" for place, line in enumerate(self.order, 1))])


def _stage(race: LiveRace, moment: Snapshot, words: Language, ended: int | None) -> str:
    laps, stage = race.game.weekend.setup.laps, moment.scene["stage"]
    if stage != "race":
        before = {"lobby": words.gettext("Waiting for drivers"), "qualifying": words.gettext("Qualifying")}
        return (
            f"{before.get(stage, words.gettext('The grid'))} · {words.ngettext('{n} lap', '{n} laps', laps)}"
        )
    if _is_over(moment):
        return words.gettext("Result")
    lap = min(max(moment.cars[str(moment.scene["order"][0])]["lap"], 1), laps)
    when = (
        words.gettext("After round {round}", round=ended)
        if ended
        else words.gettext("Round {round}", round=moment.scene["round"])
    )
    return f"{when} · {words.gettext('Lap {lap} of {laps}', lap=lap, laps=laps)}"


def _state(car: dict[str, Any], words: Language) -> str:
    if car["status"] == "racing":
        return words.gettext("Gear {gear}", gear=car["gear"]) if car["gear"] else ""
    return words.gettext("Finished") if car["status"] == "finished" else words.gettext("Out")


def bulletin(race: LiveRace, moment: Snapshot, words: Language) -> Bulletin:
    weekend, scene = race.game.weekend, moment.scene
    ended = next((number for number, end in round_ends(race).items() if end.frames == moment.frames), None)
    stage, rows, pieces = _stage(race, moment, words, ended), [], []
    for place, seat in enumerate(scene["order"], 1):
        car, entry = moment.cars[str(seat)], weekend.setup.seats[seat]
        state = _state(car, words) if scene["stage"] == "race" else ""
        if race.game.in_lobby and race.holders[seat] is None:
            rows.append(
                PosterRow(words.gettext("Free seat"), entry.colour, str(seat + 1), "", None, entry.second)
            )
            continue
        rows.append(
            PosterRow(
                entry.name,
                entry.colour,
                str(seat + 1),
                state,
                None if race.game.in_lobby else place,
                entry.second,
            )
        )
        if scene["stage"] in ("grid", "race") and car["status"] == "racing":
            pieces.append(Piece(car["cell"], entry.colour, str(seat + 1), entry.second))
    stage += f" · {words.gettext('Rain')}" if scene["raining"] else ""
    debris = tuple(scene["debris"]) if pieces else ()
    poster = Poster(weekend.board.name, stage, tuple(rows), tuple(pieces), debris)
    order = [f"{row.name} ({row.note})" if row.note else row.name for row in rows]
    return Bulletin(f"{weekend.board.name} · {stage}", order, poster)


def picture(race: LiveRace, of: Bulletin) -> bytes:
    return poster_png(race.game.weekend.board, of.poster)


def picture_path(race_id: str, moment: int, words: Language) -> str:
    return f"/pictures/races/{race_id}/{moment}-{words.code}.png"
