import re

import pytest

from formulade.errors import BadFileError
from formulade.language import Language, language
from tools.translations import TRANSLATED, sentences


def _keyed(found):
    if isinstance(found, str):
        return {found: found}
    return {f"{found[0]}|one": found[0], f"{found[0]}|other": found[1]}


SENTENCES = sentences()
ENGLISH = {key: text for found in SENTENCES for key, text in _keyed(found).items()}


def test_sentences_are_found_in_templates_scripts_and_errors():
    some = {"Quick race", "{name} wins!", "{n} tyres", "The race is over.", "No roll is free"}
    assert some <= set(ENGLISH.values())


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_sentence_and_no_others(code):
    assert set(language(code).messages) == set(ENGLISH)


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_browser_gets_the_sentences_of_scripts_and_no_others(code):
    sent = set(language(code).for_scripts)
    assert sent == {key for found, in_a_script in SENTENCES.items() if in_a_script for key in _keyed(found)}
    chat_is_full = "This race’s chat is full: it holds {n} messages."
    assert "{name} wins!" in sent
    assert chat_is_full in set(ENGLISH) - sent


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_keeps_its_placeholders(code):
    for key, translated in language(code).messages.items():
        english = ENGLISH.get(key, translated)
        assert set(re.findall(r"{.*?}", translated)) == set(re.findall(r"{.*?}", english)), english


@pytest.mark.parametrize(
    ("name", "said"), [("Éloïse", "d’Éloïse"), ("inès", "d’inès"), ("Paul", "de Paul"), ("Yann", "de Yann")]
)
def test_french_elides_before_a_name_with_a_vowel(name, said):
    assert language("fr").gettext("Won by {name}", name=name) == f"Victoire {said}"


def test_french_punctuation_keeps_its_space_and_never_begins_a_line():
    loose = re.compile(r"[^\xa0][:;!?](?= |$)|[^\xa0]»|«[^\xa0]")
    # The one semicolon that needs none is part of an Overpass query.
    said = [text.replace("out geom;", "") for text in language("fr").messages.values()]
    assert [text for text in said if loose.search(text)] == []


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["0 cells", "1 cell", "2 cells", "1000000 cells"]),
        ("fr", ["0 case", "1 case", "2 cases", "1000000 cases"]),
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
    [
        ("IT-ch", "it"),
        ("fr-CA,en;q=0.8", "fr"),
        ("it;q=0, de", "en"),
        ("en; q=0.2, it ;q=0.30", "it"),
        ("*;q=x,;,", "en"),
    ],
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


GAME_WORDS = {
    "gears?": {"it": "marc|ª|cambio|{gear}", "fr": "rapport|vitesses|{gear}|«.gear|2e"},
    "corners?": {"fr": "virage|coin"},
    "(a|long|short|two|its|pit) stops?|one stop": {"it": "sost|cambio|ai box", "fr": "arrêt"},
    "slipstream|tows?": {"it": "sci[ae]", "fr": "aspiration"},
    "tyres?": {"it": "gomm|morbide|dure|mescol", "fr": "pneu"},
    "brakes?": {"it": "fren", "fr": "frein"},
    "fuel": {"it": "consumo", "fr": "consommation"},
    "chassis": {"it": "telaio", "fr": "carrosserie"},
    "engines?": {"it": "motor", "fr": "moteur"},
    "suspension": {"it": "sospensioni", "fr": "tenue de route"},
    "pits|pit lane|box": {"it": "box", "fr": "stand"},
}


@pytest.mark.parametrize(
    ("english", "code"), [(english, code) for english, words in GAME_WORDS.items() for code in words]
)
def test_a_translation_uses_the_words_of_the_game(english, code):
    about = re.compile(rf"(?<!{{)\b({english})\b", re.IGNORECASE)
    said = [text for key, text in language(code).messages.items() if about.search(ENGLISH.get(key, ""))]
    assert said
    assert [text for text in said if not re.search(GAME_WORDS[english][code], text, re.IGNORECASE)] == []
