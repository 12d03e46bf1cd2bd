import httpx
from sqlalchemy import text

from formulade.store.database import open_database
from formulade.store.keys import new_token
from formulade.web.startup.app import make_app
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.racing import Player, mid_race


def test_a_new_server_resumes_with_the_take_back_still_open(client, new_client):
    ada = Player.of_record(client, mid_race())
    ada.answer(gear=2)
    choice = ada.prompt
    ada.move()
    before = ada.stored()
    ada.client = new_client()
    assert ada.stored() == before
    ada.send("take-back")
    assert ada.prompt["options"] == choice["options"]


def test_a_killed_server_resumes_at_the_same_roll(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        ada = Player.of_record(client, mid_race())
        ada.answer(gear=3)
        before = ada.stored()
        server.restart()
        assert ada.stored() == before
        ada.move()
        assert ada.prompt["kind"] == "gear"


def test_a_postgresql_that_has_turned_read_only_is_named_as_the_cause(postgres):
    database = open_database(postgres.new_database())
    client = AppClient(make_app(database), headers=bearer(new_token()))
    ada = Player.of_record(client, mid_race())
    with database.begin() as db:
        name = db.scalar(text("SELECT current_database()"))
        db.execute(text(f'ALTER DATABASE "{name}" SET default_transaction_read_only = on'))
    database.dispose()
    refusal = ada.attempt("answer", answer={"gear": 2})
    database.dispose()
    assert refusal.status_code == 503
    assert "read-only" in refusal.json()["error"]


def test_an_answer_that_the_database_refuses_is_never_shown(client, database):
    ada = Player.of_record(client, mid_race())
    before = ada.stored()
    with database.begin() as db:
        db.execute(text("ALTER TABLE actions RENAME TO elsewhere"))
    refusal = ada.attempt("answer", answer={"gear": 2})
    assert refusal.status_code == 503
    assert "nothing changed" in refusal.json()["error"]
    with database.begin() as db:
        db.execute(text("ALTER TABLE elsewhere RENAME TO actions"))
    assert ada.stored() == before
