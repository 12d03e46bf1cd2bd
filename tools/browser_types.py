"""Writes the browser's types from the models that the server sends. `--check` fails if they are stale."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from formulade.championship.plan import Plan
from formulade.circuits.layout import Layout
from formulade.circuits.tracing.result import Tracing
from formulade.library.presets import Preset
from formulade.live.chances import RaceChances
from formulade.live.messages import Update
from formulade.web.jobs.review_jobs import Review
from formulade.web.routes.cardboard_pages import CardboardData
from formulade.web.routes.circuits_editor import BotLaps, EditorData, LayoutDraft
from formulade.web.routes.coach import Ranking
from formulade.web.routes.first_lap import FirstLapData, LessonSoFar
from formulade.web.routes.lobby import LobbyData
from formulade.web.routes.pages import RaceData
from formulade.web.routes.puzzles import PuzzleData, PuzzleVerdict
from formulade.web.routes.results_rating import RatingChange
from formulade.web.routes.rulebooks import RulesFacts
from formulade.web.routes.seasons.forms import SeasonForm
from tools.environment import ROOT, succeeds

TYPES = ROOT / "types" / "sent.d.ts"
SENT: list[type] = [
    Update,
    RaceChances,
    CardboardData,
    Ranking,
    RatingChange,
    Review,
    LessonSoFar,
    RulesFacts,
    Preset,
    Plan,
    Layout,
    LayoutDraft,
    BotLaps,
    Tracing,
    RaceData,
    FirstLapData,
    PuzzleData,
    PuzzleVerdict,
    LobbyData,
    EditorData,
    SeasonForm,
]


def main(options: list[str]) -> bool:
    wanted: list[Any] = [(n, "serialization", TypeAdapter(shape)) for n, shape in enumerate(SENT)]
    _, shapes = TypeAdapter.json_schemas(wanted, ref_template="#/components/schemas/{model}")
    document = {
        "openapi": "3.1.0",
        "info": {"title": "", "version": ""},
        "components": {"schemas": shapes["$defs"]},
    }
    with tempfile.TemporaryDirectory() as folder:
        (schema := Path(folder, "sent.json")).write_text(json.dumps(document))
        named = ("--root-types", "--root-types-no-schema-prefix")
        return succeeds(
            "node", ROOT / "node_modules/openapi-typescript/bin/cli.js", schema, *named, "-o", TYPES, *options
        )


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
