"""What must stay out, and what must stay in. These requests never leave the process."""

import pytest

from formulade.store.races import RaceStore
from tests.web.racing import Player, mid_race


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
        {"host": "elsewhere.example"},
        {"host": "elsewhere.example", "origin": "http://elsewhere.example"},
        {"host": "["},
    ],
)
def test_other_sites_cannot_start_a_race(client, headers):
    assert client.post("/api/quick-race", headers=headers).status_code == 403
    assert "/races/" not in client.get("/").text


def test_a_foreign_host_name_reads_nothing(client):
    assert client.get("/", headers={"host": "elsewhere.example"}).status_code == 403


def test_a_link_from_another_site_opens_the_page_but_not_in_a_frame(client):
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert client.get("/", headers=link).status_code == 200
    assert client.get("/", headers={**link, "sec-fetch-dest": "iframe"}).status_code == 403


def test_names_with_markup_stay_text(client):
    record = mid_race()
    record["cars"][0]["name"] = "</script><blink>{x}"
    ada = Player.of_record(client, record)
    for path in ("/", f"/races/{ada.id}"):
        page = client.get(path).text
        assert "blink" in page
        assert "<blink" not in page


def test_the_seed_never_reaches_a_client(client, database):
    ada = Player.of_record(client, mid_race())
    replies = [ada.attempt("answer", answer={"gear": 2})]
    replies += map(client.get, ("/", f"/races/{ada.id}", ada.path, f"{ada.path}/record"))
    seed = RaceStore(database).origin(ada.id).seed
    assert all(reply.is_success and seed not in reply.text for reply in replies)
