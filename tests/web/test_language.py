import re

import pytest

from formulade.errors import BadFileError
from formulade.language import Language, language
from tools.translations import sentences


def _keyed(found):
    if isinstance(found, str):
        return {found: found}
    return {f"{found[0]}|one": found[0], f"{found[0]}|other": found[1]}


ENGLISH = {key: text for found in sentences() for key, text in _keyed(found).items()}


def test_sentences_are_found_in_templates_scripts_and_errors():
    some = {"Quick race", "{name} wins!", "{n} tyres", "The race is over.", "No roll is free"}
    assert some <= set(ENGLISH.values())


def test_italian_has_every_sentence_and_no_others():
    assert set(language("it").messages) == set(ENGLISH)


def test_a_translation_keeps_its_placeholders():
    for key, italian in language("it").messages.items():
        english = ENGLISH.get(key, italian)
        assert set(re.findall(r"{\w*}", italian)) == set(re.findall(r"{\w*}", english)), english


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["0 cells", "1 cell", "2 cells", "1000000 cells"]),
        ("it", ["0 caselle", "1 casella", "2 caselle", "1000000 caselle"]),
    ],
)
def test_plurals(code, said):
    assert [language(code).ngettext("{n} cell", "{n} cells", n) for n in (0, 1, 2, 10**6)] == said


def test_a_language_with_more_forms_than_english(tmp_path, monkeypatch):
    rule = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
    header = f'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=({rule});"\n\n'
    forms = "".join(f'msgstr[{n}] "{{n}} {word}"\n' for n, word in enumerate(["pole", "pola", "pól"]))
    entry = 'msgid "{n} cell"\nmsgid_plural "{n} cells"\n'
    (tmp_path / "pl.po").write_text(header + entry + forms, encoding="utf-8")
    monkeypatch.setattr("formulade.language.LOCALES", tmp_path)
    said = [Language("pl").ngettext("{n} cell", "{n} cells", n) for n in (1, 3, 12, 22)]
    assert said == ["1 pole", "3 pola", "12 pól", "22 pola"]


@pytest.mark.parametrize(
    ("header", "code"),
    [("IT-ch", "it"), ("it;q=0, de", "en"), ("en; q=0.2, it ;q=0.30", "it"), ("*;q=x,;,", "en")],
)
def test_the_browsers_wishes_are_weighed(client, header, code):
    assert f'<html lang="{code}"' in client.get("/me", headers={"accept-language": header}).text


def test_the_server_keeps_the_choice_of_language(client):
    assert "Max-Age=34560000" in client.put("/api/language/it").headers["set-cookie"]
    assert client.put("/api/language/xx").status_code == 404
    assert '<html lang="it"' in client.get("/me", headers={"accept-language": "en"}).text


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
        if re.search(rf"(?<!{{)\b({english})\b", ENGLISH.get(sentence, ""), re.IGNORECASE)
    ]
    assert said
    assert [sentence for sentence in said if not re.search(italian, sentence, re.IGNORECASE)] == []
