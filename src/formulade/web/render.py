"""Turns a template into a page, and a document into a download."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from formulade.language import LANGUAGES, Language
from formulade.web.gate.membership import PROFILE, VIEWER, is_outsider, only_watches

TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment(words: Language) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # A build's parts are shown in their own order.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(_=words.gettext, ngettext=words.ngettext, words=words, languages=LANGUAGES)
    environment.globals.update(standing=VIEWER.get, outsider=is_outsider, only_watches=only_watches)
    environment.globals.update(profile=PROFILE.get)
    return environment


def page(words: Language, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_environment(words).get_template(template).render(values), status)


def download(content: str | bytes, media_type: str, name: str, suffix: str) -> Response:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(["formulade", *re.findall("[a-z0-9]+", letters)])
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{suffix}"'}
    return Response(content, media_type=media_type, headers=headers)


def made(race_id: str, fresh: bool = True) -> dict[str, str]:
    """Where a new race is. A fresh one is shown from its first roll."""
    return {"id": race_id, "url": f"/races/{race_id}{'#start' if fresh else ''}"}
