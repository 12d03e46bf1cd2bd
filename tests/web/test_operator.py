import re
import time

import pytest
from typer.testing import CliRunner

from formulade.cli import app
from formulade.errors import NotFoundError
from formulade.store.database import open_database
from formulade.store.documents import OwnDocuments
from formulade.store.keys import LINK_MINUTES, Keys
from formulade.web.startup.app import make_app
from tests.web.client import AppClient
from tests.web.conftest import bearer


@pytest.fixture
def database(tmp_path):
    return open_database(tmp_path)


@pytest.fixture
def browser(database):
    """Each call gives a new browser, which opens the link if given one."""
    server = make_app(database)

    def opening(link=None, **options):
        client = AppClient(server, **options)
        client.reply = link and client.post("/api/key", json={"token": link})
        return client

    return opening


def is_operator(client):
    return "Someone has lost their link" in client.get("/me").text


def link_in(text):
    return re.search(r"/key#([\w-]+)", text)[1]


def test_a_link_expires_and_the_browser_that_opened_it_stays(browser, database, monkeypatch):
    link = Keys(database).operator_link()
    laptop, program = browser(link), browser(headers=bearer(link))
    shown = link_in(laptop.get("/me").text)
    phone = browser(shown)
    assert list(map(is_operator, (laptop, phone, program))) == [True, True, True]
    later = time.time() + 60 * LINK_MINUTES + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert list(map(is_operator, (program, laptop, phone))) == [False, True, True]
    for expired in (link, shown):
        late = browser(expired)
        assert ("formulade operator-link" in late.reply.text, is_operator(late)) == (True, False)
        assert laptop.post("/api/key", json={"token": expired}).json() == {"used": True}
    assert "incomplete" in browser(link[:-5]).reply.text


def test_a_token_that_was_once_printed_keeps_its_browser_in_but_opens_no_other(browser, database):
    token = Keys(database).for_operator()
    signed_in, from_the_log = browser(cookies={"formulade": token}), browser(token)
    assert (is_operator(signed_in), is_operator(from_the_log)) == (True, False)
    assert "has expired" in from_the_log.reply.text
    assert token not in signed_in.get("/me").text


def test_the_operator_shuts_out_their_other_devices_and_links_at_once(browser, database):
    link = Keys(database).operator_link()
    laptop, phone = browser(link), browser(link)
    copy = browser(headers=bearer(laptop.cookies["formulade"]))
    assert browser().delete("/api/operator/devices").status_code == 403
    assert is_operator(phone)
    assert laptop.delete("/api/operator/devices").status_code == 204
    assert list(map(is_operator, (laptop, phone, copy, browser(link)))) == [True, False, False, False]


def test_the_command_gives_a_link_and_can_shut_out_every_device(browser, tmp_path):
    def printed(*options, data=tmp_path):
        arguments = ["operator-link", "--data", str(data), *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output

    first = browser(link_in(printed()))
    assert "https://race.example.org/key#" in printed("--url", "race.example.org")
    assert is_operator(first)
    second = browser(link_in(printed("--sign-out")))
    assert (is_operator(first), is_operator(second)) == (False, True)
    with pytest.raises(NotFoundError, match="No server keeps"):
        printed(data=tmp_path / "mistyped")


def test_the_search_minds_neither_case_nor_accents(browser, database):
    for person, name in enumerate(["Élodie", "Straße", "Ζωή", "Ada"]):
        OwnDocuments(database, "season", str(person)).add({"name": name})
    operator = browser(Keys(database).operator_link())
    for typed, name in [("élodie", "Élodie"), ("ELO", "Élodie"), ("strasse", "Straße"), ("ΖΩΗ", "Ζωή")]:
        assert re.findall(r"<p>(\S+) <small>", operator.get("/me", params={"name": typed}).text) == [name]
