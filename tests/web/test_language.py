import re

import pytest

from formulade.errors import BadFileError
from formulade.language import language
from tools.translations import sentences

ENGLISH = {form for found in sentences() for form in ([found] if isinstance(found, str) else found)}


def test_sentences_are_found_in_templates_scripts_and_errors():
    assert {"Quick race", "{name} wins!", "{n} tyres", "The race is over.", "No roll is free"} <= ENGLISH


def test_italian_has_every_sentence_and_no_others():
    assert set(language("it").messages) == ENGLISH


def test_a_translation_keeps_its_placeholders():
    for english, italian in language("it").messages.items():
        assert set(re.findall(r"{\w*}", italian)) == set(re.findall(r"{\w*}", english)), english


def test_the_cause_inside_an_error_is_translated_too():
    error = BadFileError("Log entry {number}: {reason}", number=3, reason=BadFileError("The race is over."))
    assert language("it").explain(error) == "Voce 3 del registro: La gara è finita."


@pytest.mark.parametrize(
    ("english", "italian"),
    [
        ("gears?", "marc|ª|cambio|{gear}"),
        ("(a|long|short|two|its|pit) stops?|one stop", "sost|cambio|ai box"),
        ("slipstream|tows?", "sci[ae]"),
        ("tyres?", "gomm|morbide|dure|mescol"),
        ("brakes?", "fren"),
        ("fuel", "consumo"),
        ("chassis", "telaio"),
        ("suspension", "sospensioni"),
        ("pits|pit lane|box", "box"),
    ],
)
def test_italian_uses_the_words_of_the_game(english, italian):
    said = [
        translated
        for sentence, translated in language("it").messages.items()
        if re.search(rf"(?<!{{)\b({english})\b", sentence, re.IGNORECASE)
    ]
    assert said
    assert [sentence for sentence in said if not re.search(italian, sentence, re.IGNORECASE)] == []
