import re

from formulade.errors import BadFileError
from formulade.web.language import language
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
