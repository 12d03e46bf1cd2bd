import pytest

from formulade.errors import StaleError
from formulade.store.documents import MOST_OWNED, Documents, OwnDocuments


def test_documents_on_a_connection_stand_or_fall_with_its_transaction(database):
    Documents(database, "season").add({"n": 1}, "a")
    with database.connect() as db:
        for outcome, stored in [(db.rollback, 1), (db.commit, 2)]:
            seasons = Documents(db, "season")
            seasons.change("a", lambda old: {"n": old["n"] + 1})
            with pytest.raises(StaleError):
                seasons.add({}, "a")
            OwnDocuments(db, "best", "ada").add({})
            assert seasons.get("a").content == {"n": 2}
            outcome()
            assert Documents(database, "season").get("a").content == {"n": stored}
    assert len(OwnDocuments(database, "best", "ada").all()) == 1


def test_put_adds_past_the_limit_and_then_changes(database, monkeypatch):
    monkeypatch.setitem(MOST_OWNED, "best", 0)
    bests = OwnDocuments(database, "best", "ada")
    for _ in range(2):
        bests.put("a", lambda old: {"was": old})
    assert [(best.revision, best.content) for best in bests.all()] == [(2, {"was": {"was": None}})]
