"""The set-up page, and what a choice of rules means."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby

from fastapi import APIRouter, Request, Response

from formulade.bots.roster import LEVELS
from formulade.engine.car import BuildFacts, build_facts, check_points
from formulade.engine.rulebook import DEFAULT_RULES, Book, Rules
from formulade.errors import BadFileError
from formulade.language import Language
from formulade.play.rivals import listed_cast
from formulade.play.setup import MOST_LAPS, default_seats
from formulade.reading import validated
from formulade.records.reader import MAX_POINTS, RulesFile
from formulade.web.cards import chapters
from formulade.web.cards.differences import Difference, building, differences, own_points
from formulade.web.context import Circuits, Races, Sent, Words, You
from formulade.web.render import page

router = APIRouter(include_in_schema=False)


@router.get("/new")
def set_up(circuits: Circuits, you: You, words: Words, circuit: str = "") -> Response:
    if circuit:
        circuits.card(circuit)  # A link to a deleted circuit must not pick another in silence.
    data = {
        "seats": [seat.model_dump() for seat in default_seats(you.name, you.colour)],
        "bots": LEVELS,
        "rivals": listed_cast(),
    }
    # The one asked for comes first: one's own would be far below the built-in ones.
    cards = sorted(circuits.cards(circuit), key=lambda card: card["name"] != circuit)
    return page(words, "setup.html", circuits=cards, most_laps=MOST_LAPS, data=data)


def _unused(rules: Rules) -> list[str]:
    edition = rules.edition
    used = {
        "weather": edition.weather,
        "compounds": edition.compounds,
        "slipstream": edition.slipstream,
        "stock_only": not edition.pooled,
        "emergency_braking": not edition.pooled,
        "wreck_debris": edition.debris,
        "build_after_weather": not (edition.pooled or rules.stock_only),
        "weather_at_round_end": edition.weather,
    }
    return [option for option, applies in used.items() if not applies]


class RulesFacts(BuildFacts):
    by_points: dict[int, BuildFacts]
    """For each number of points that a driver may be given."""
    builds_ahead: bool
    unused: list[str]
    """The options that mean nothing under this rulebook."""
    differences: list[Difference]


@cache
def _by_points(book: Book, stock_only: bool) -> dict[int, BuildFacts]:
    found = {}
    for points in range(1, MAX_POINTS + 1):
        with suppress(BadFileError):
            check_points(rules := Rules(book, points=points, stock_only=stock_only))
            found[points] = build_facts(rules)
    return found


@router.post("/api/rules")
def explain_rules(words: Words, chosen: Sent[RulesFile]) -> RulesFacts:
    rules = chosen.rules()
    return {
        **build_facts(rules),
        "by_points": _by_points(rules.book, rules.stock_only),
        "builds_ahead": rules.builds_ahead,
        "unused": _unused(rules),
        "differences": list(differences(rules, words)),
    }


@router.get("/races/{race_id}/rules")
def rules_of_a_race(races: Races, words: Words, race_id: str) -> Response:
    weekend = races.game(race_id).weekend
    rules = weekend.setup.rules.rules()
    topics = [
        (topic, [each.text for each in group])
        for topic, group in groupby(differences(rules, words), lambda each: each.topic)
    ]
    if own := own_points(weekend.setup, words):
        topics.insert(0, (words.gettext("Points to build with"), own))
    return page(
        words,
        "rules.html",
        race_id=race_id,
        circuit=weekend.board.name,
        book=rules.book,
        topics=topics,
        chapters=chapters(rules, words),
    )


@router.get("/how-to-play")
def how_to_play(words: Words) -> Response:
    return page(words, "how_to_play.html", chapters=chapters(DEFAULT_RULES, words))


def _summary(
    rules: Rules, words: Language, unused: Collection[str] = (), more: Sequence[str] = (), **values: object
) -> Response:
    cards = [
        card
        for chapter in chapters(rules, words)
        for card in chapter.cards
        if card.in_use and card.lines and card.topic not in unused
    ]
    # A pool's size and its use are on its card already.
    notes = list(building(rules, words))[rules.pooled :]
    return page(words, "rules_summary.html", rules=rules, cards=cards, building=[*notes, *more], **values)


def _from_query(text: str) -> object:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    return {"true": True, "false": False}.get(text, text)


@router.get("/how-to-play/summary")
def summary_of_any_rules(request: Request, words: Words) -> Response:
    """The query has the fields of a record's `rules`."""
    chosen = {name: text for name, text in request.query_params.items() if text}
    rules = validated(RulesFile, {name: _from_query(text) for name, text in chosen.items()}).rules()
    return _summary(rules, words, chosen=chosen, race_id=None, circuit=None)


@router.get("/races/{race_id}/rules/summary")
def summary_of_a_race(races: Races, words: Words, race_id: str) -> Response:
    weekend = races.game(race_id).weekend
    setup = weekend.setup
    used = {
        "grid": setup.grid == "die",
        "qualifying": setup.grid == "timed",
        "weather": setup.weather != "sun",
        "pits": setup.laps > 1,
    }
    unused = [topic for topic, applies in used.items() if not applies]
    return _summary(
        setup.rules.rules(),
        words,
        unused,
        own_points(setup, words),
        race_id=race_id,
        circuit=weekend.board.name,
    )
