"""The rules in force as short cards. Their figures are asked of the engine."""

from typing import NamedTuple

from formulade.engine.rulebook import Rules
from formulade.language import Language
from formulade.web.cards.card import Card
from formulade.web.cards.turn import driving_cards
from formulade.web.cards.wear import wear_cards
from formulade.web.cards.weekend import weekend_cards


class Chapter(NamedTuple):
    title: str
    cards: list[Card]


def chapters(rules: Rules, words: Language) -> list[Chapter]:
    _ = words.gettext
    return [
        Chapter(_("Driving"), list(driving_cards(rules, words))),
        Chapter(_("The car"), list(wear_cards(rules, words))),
        Chapter(_("From start to finish"), list(weekend_cards(rules, words))),
    ]
