"""Championships and bests as the first release could leave them."""

import json
from unittest.mock import patch

from sqlalchemy import text

from formulade.championship.model import Championship
from formulade.library.season_circuits import SeasonCircuits
from formulade.store.database import connect, migrate
from formulade.store.documents import Documents

OVAL = "0" * 32
LINE_UP = [{"driver": "Adele", "team": "Red"}, {"driver": "Bruno", "team": ""}]
SEASON = {
    "name": "Club",
    "drivers": [{"name": entry["driver"], "colour": "#e0262d"} for entry in LINE_UP],
    "rounds": [
        {"name": "A", "race": "finished", "line_up": LINE_UP, "raced_as": ["Ada", "Bruno"], "placings": []},
        {"name": "B", "race": "deleted", "line_up": LINE_UP, "placings": [], "circuit": OVAL},
    ],
}
ORDER = [{"name": "Bruno", "status": "finished"}, {"name": "Ada", "status": "out"}]


def test_they_catch_up_with_their_races_and_keep_their_circuits(tmp_path):
    database = connect(tmp_path)
    with database.begin() as db:
        migrate(db, "0005")
        db.execute(text("INSERT INTO boards VALUES ('b', '{}')"))
        db.execute(
            text(
                "INSERT INTO races (id, board, setup, seed, updated, finished, summary)"
                " VALUES ('finished', 'b', '{\"seats\": []}', '', 0, true, :summary)"
            ),
            {"summary": json.dumps({"finished": True, "order": ORDER})},
        )
        stored = [
            ("season", "club", SEASON),
            ("circuit", OVAL, {"board": "{}", "card": {"title": "Oval"}}),
            ("best", "lap", {"race": "deleted", "score": 28}),
        ]
        # Today's code may write to tables that did not exist then.
        with patch("formulade.store.pictures.hold"):
            for kind, name, content in stored:
                Documents(db, kind).add(content, name)
        migrate(db)

        season = Championship.model_validate(Documents(db, "season").get("club").content)
        placings = [(p.driver, p.team, p.position) for p in season.rounds[0].placings]
        assert placings == [("Bruno", "", 1), ("Adele", "Red", "DNF")]
        assert season.rounds[1].table().race is None
        best = db.scalar(text("SELECT content FROM documents WHERE kind = 'best'"))
        assert json.loads(best) == {"race": None, "score": 28}
        assert SeasonCircuits(db, "club").edited(season) == {}
        Documents(db, "circuit").delete(OVAL)
        assert SeasonCircuits(db, "club").card(season, OVAL) == {"title": "Oval"}
    database.dispose()
