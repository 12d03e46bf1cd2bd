"""A race's chat webhook, on hosts that the operator has allowed and no others, and what is posted there."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from typing import Any, Literal

import httpx
from sqlalchemy import Engine

from formulade.errors import BadFileError
from formulade.language import Language, language
from formulade.live.notices import snapshots
from formulade.live.notices.news import Notice
from formulade.live.notices.wording import for_a_channel
from formulade.live.race import LiveRace
from formulade.reading import Json
from formulade.store.documents import Documents
from formulade.store.listeners import set_hook
from formulade.workers.pool import TooHeavyError

Format = Literal["discord", "slack"]

_IDS: dict[Format, str] = {"discord": "[1-9][0-9]{16,18}", "slack": "[UW][A-Z0-9]{8,14}"}


def origin_of(address: str) -> str:
    """As the client that posts will read it. A bare host means HTTPS."""
    try:
        url = httpx.URL(address if "://" in address else f"https://{address}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.raw_host or url.userinfo:
        raise BadFileError("That is not a web address.")
    return f"{url.scheme}://{url.netloc.decode()}"


def message(kind: Format, text: str, link: str, mentioned: Sequence[str] = ()) -> dict[str, Any]:
    """No name can mention anyone, or be read as markup."""
    calls = "".join(f"<@{each}> " for each in mentioned)
    if kind == "discord":
        plain = re.sub(r"[\\*_~`|<>@#:\[\]-]", r"\\\g<0>", text)
        allowed = {"parse": [], **({"users": list(mentioned)} if mentioned else {})}
        return {"content": f"{calls}{plain}\n<{link}>", "allowed_mentions": allowed}
    plain = escape(text, quote=False)
    body: dict[str, Any] = {"text": f"{calls}{plain}\n{link}", "mrkdwn": False, "link_names": False}
    if mentioned:
        # A mention is markup, so it has a block to itself, and the names have one with none.
        parts = (
            {"type": "plain_text", "text": plain, "emoji": False},
            {"type": "mrkdwn", "text": f"{calls}<{link}>", "verbatim": True},
        )
        body["blocks"] = [{"type": "section", "text": part} for part in parts]
    return body


class Webhooks:
    def __init__(self, database: Engine, allowed: Iterable[str]) -> None:
        self.allowed = sorted({origin_of(host) for host in allowed})
        self._database = database
        self._hooks, self._mentions = Documents(database, "webhook"), Documents(database, "mentions")

    def connect(self, race_id: str, url: str, kind: Format, link: str, words: Language) -> None:
        if "://" not in url or origin_of(url) not in self.allowed:
            raise BadFileError(
                "This server’s operator allows webhooks only to: {hosts}.",
                hosts=", ".join(self.allowed) or "–",
                field="url",
            )
        hook = {"url": url, "format": kind, "link": link, "language": words.code}
        with self._database.begin() as db:
            Documents(db, "webhook").put(race_id, lambda _: hook)
            set_hook(db, race_id, url)

    def disconnect(self, race_id: str) -> None:
        with self._database.begin() as db:
            Documents(db, "webhook").delete(race_id)
            set_hook(db, race_id, None)

    def give_up(self, race_id: str, url: str) -> None:
        self._hooks.change(race_id, lambda now: {**now, "dead": now["url"] == url})

    def host_for(self, race_id: str) -> str | None:
        """Where the race is posted. The rest of the address is a secret, and is never shown again."""
        hook = self.live_hook(race_id)
        return origin_of(hook["url"]) if hook else None

    def has_ended(self, race_id: str) -> bool:
        """Whether the race had a hook, which the service or the operator no longer takes."""
        return self._hooks.find(race_id) is not None and self.live_hook(race_id) is None

    def live_hook(self, race_id: str) -> Json | None:
        hook = self._hooks.find(race_id)
        live = hook and not hook.content.get("dead") and origin_of(hook.content["url"]) in self.allowed
        return hook.content if hook and live else None

    def mentions(self, race_id: str) -> dict[str, str]:
        """The ids that people have given, for this race alone."""
        return found.content if (found := self._mentions.find(race_id)) else {}

    def mention(self, race_id: str, person: str, typed: str) -> None:
        """With nothing typed, they are no longer mentioned."""
        hook, given = self.live_hook(race_id), re.sub(r"^<@!?(.+)>$", r"\1", typed.strip()).upper()
        kinds = [hook["format"]] if hook else list(_IDS)
        if given and not any(re.fullmatch(_IDS[kind], given) for kind in kinds):
            if kinds == ["slack"]:
                raise BadFileError("A Slack member ID looks like U012AB3CD. It is not your name.", field="id")
            raise BadFileError("A Discord user ID is 17 to 19 digits. It is not your name.", field="id")
        self._mentions.put(
            race_id, lambda old: {p: id_ for p, id_ in {**(old or {}), person: given}.items() if id_}
        )

    def public(self, race_id: str, race: LiveRace, news: Iterable[Notice]) -> Iterator[Notice]:
        """A reminder ahead of a turn shows that no orders cover it, so only those who want one get it."""
        yield from (Notice("round", number) for number in snapshots.rounds_played(race))
        willing = self.mentions(race_id)
        for notice in news:
            unasked = notice.kind == "reminder" and notice.seat not in race.questions
            if notice.kind != "spoiled" and not (unasked and notice.person not in willing):
                yield notice

    def request(self, hook: Json, race_id: str, race: LiveRace, news: Sequence[Notice]) -> httpx.Request:
        """Of one round, or else of all this news."""
        kind, link, words, url = hook["format"], hook["link"], language(hook["language"]), hook["url"]
        # Otherwise Discord says yes before it knows whether the message was kept.
        url = httpx.URL(url).copy_set_param("wait", "true") if kind == "discord" else url
        if news[0].kind != "round":
            ids = self.mentions(race_id)
            called = dict.fromkeys(ids.get(n.person or "", "") for n in news if n.person in race.holders)
            mentioned = [each for each in called if re.fullmatch(_IDS[kind], each)]
            body = message(kind, for_a_channel(race, news, words), link, mentioned)
            return httpx.Request("POST", url, json=body)
        moment = snapshots.round_ends(race)[int(news[0].occasion)]
        bulletin = snapshots.bulletin(race, moment, words)
        body = message(kind, bulletin.text, link)
        if kind == "slack":
            # It fetches the picture itself. If it can't, a block would have it refuse the order too.
            address = httpx.URL(link).join(snapshots.picture_path(race_id, moment.frames, words))
            body["attachments"] = [
                {"fallback": escape(bulletin.heading, quote=False), "image_url": str(address)}
            ]
        else:
            with suppress(TooHeavyError):
                files = {"files[0]": ("round.png", snapshots.picture(race, bulletin), "image/png")}
                described = [{"id": 0, "filename": "round.png", "description": bulletin.heading}]
                form = {"payload_json": json.dumps({**body, "attachments": described})}
                return httpx.Request("POST", url, data=form, files=files)
        return httpx.Request("POST", url, json=body)
