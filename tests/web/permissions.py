"""Who may use each route, and for each guarded one a call that works for the rightful person."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from benchmarks.clicks import sensible_answer
from formulade.store.keys import Keys, digest_of, new_token
from formulade.store.profiles import Profiles
from tests.circuits.photos import photo
from tests.web.cardboard_night import CardboardNight
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.online import Guest, asked, in_the_lobby, play
from tests.web.test_circuits import SQUARE, save
from tests.web.test_online_seasons import League
from tests.web.test_owners import PRESET, bests_of
from tests.web.test_trials import finish_a_lap

WEBHOOK_HOST = "http://127.0.0.1:9"
"""Allowed, but never posted to: these tests do not start the server's chores."""

READS = {
    *("GET /", "GET /me", "GET /key", "GET /new", "GET /how-to-play", "GET /time-trial", "GET /api/presets"),
    *("GET /learn", "GET /health", "HEAD /health", "GET /api/openapi.json"),
    *("GET /circuits", "GET /circuits/new", "GET /seasons", "GET /seasons/new"),
    *("GET /daily", "GET /api/daily"),
    *("GET /career", "GET /club", "GET /club/join", "GET /api/me"),
    *("GET /puzzles", "GET /puzzles/{puzzle_id}", "GET /api/puzzles/{puzzle_id}/reasons"),
    "GET /api/races/{race_id}/results-ratings",
    # The rest are open to whoever has the link.
    *("GET /circuits/{name}.svg", "GET /circuits/{name}/view", "GET /circuits/{name}/edit"),
    *("GET /circuits/{name}/print", "GET /circuits/{name}/print.pdf", "GET /api/circuits/{name}/file"),
    *("GET /circuits/trace", "GET /circuits/{name}/cells", "GET /circuits/{name}/trace"),
    *("GET /races/{race_id}", "GET /races/{race_id}/lobby", "GET /races/{race_id}/rules"),
    *("GET /how-to-play/summary", "GET /races/{race_id}/rules/summary"),
    "GET /api/races/{race_id}/driving-rating",
    *("GET /races/{race_id}/review", "GET /api/races/{race_id}/review"),
    *("GET /api/races/{race_id}", "GET /api/races/{race_id}/record", "GET /api/races/{race_id}/chances"),
    *("GET /seasons/{season_id}", "GET /seasons/{season_id}/drivers", "GET /seasons/{season_id}/champion"),
    *("GET /api/seasons/{season_id}/results.csv", "GET /api/seasons/{season_id}/results.xlsx"),
    *("GET /api/seasons/{season_id}/revision", "GET /api/time-trials/{race_id}/best"),
    "GET /seasons/{season_id}/calendar.ics",
    *("GET /races/{race_id}/seat", "GET /seasons/{season_id}/seat"),
    *("GET /service-worker.js", "GET /offline", "GET /races/{race_id}/rounds"),
    *("GET /pictures/races/{race_id}/{moment}-{code}.png", "GET /pictures/seasons/{season_id}/{code}.png"),
    *("GET /pictures/circuits/{name}/{code}.png", "GET /api/races/{race_id}/mention"),
    *("GET /cardboard/new", "GET /cardboard/{companion_id}"),
    *("GET /api/cardboard", "GET /api/cardboard/{companion_id}", "GET /api/cardboard/{companion_id}/log"),
}
OWN_PICTURES = {"GET /circuits/{name}/picture", "GET /races/{race_id}/picture"}
"""For whoever has the link too, if the board has one. test_own_boards.py tries the other ways to it."""
STORES_NOTHING = {
    *("MOUNT /static", "MOUNT /static/fonts", "POST /api/key"),
    *("POST /api/rules", "POST /api/bots/prepare"),
    *("POST /api/lessons/{name}", "POST /api/lessons/{name}/reasons"),
    *("POST /api/circuits/draft", "POST /api/circuits/report"),
    *("POST /api/boards/check", "POST /api/boards/{name}/trace"),
    *("POST /api/outlines/read", "POST /api/outlines/fit", "POST /api/seasons/sheet/preview"),
    "PUT /api/language/{code}",
}
MAKES_THEIR_OWN = {
    "POST /api/puzzles/{puzzle_id}/answer",
    *("POST /api/daily", "POST /api/career/race", "DELETE /api/career"),
    *("POST /api/away", "POST /api/cardboard"),
    *("POST /api/races", "POST /api/quick-race", "POST /api/records", "POST /api/time-trials"),
    *("POST /api/circuits", "POST /api/circuits/file", "POST /api/circuits/test-drive"),
    *("POST /api/boards", "POST /api/boards/picture"),
    *("POST /api/presets", "POST /api/seasons", "POST /api/seasons/sheet", "POST /api/first-race"),
    *("POST /api/push/key", "PUT /api/push/device", "DELETE /api/push/device"),
    *("PUT /api/races/{race_id}/attention", "PUT /api/club/name", "PUT /api/me"),
}
COPIES = {
    "POST /api/races/{race_id}/again",
    "POST /api/races/{race_id}/review/play-on",
    "POST /api/time-trials/{race_id}/again",
}
SPECTATORS = {
    "SOCKET /api/cardboard/{companion_id}/live",
    "POST /api/races/{race_id}/chat",
    "SOCKET /api/races/{race_id}/live",
}


class Call(NamedTuple):
    by: AppClient
    at: dict
    body: dict | None = None
    query: dict | None = None
    secret: str | None = None
    """The field that gives the right, and that nobody else has."""


class Club:
    """Members: a host, two guests and a newcomer. What they share is made when a test first asks for it."""

    def __init__(self, app):
        self.app, self.tokens = app, [new_token() for _ in range(4)]
        self.host, self.bruno, self.cleo, self.newcomer = map(self.visitor, self.tokens)
        self.operator = self.visitor(Keys(app.state.database).for_operator())
        for token, name in zip(self.tokens, ("Ada", "Bruno", "Cleo", "Newcomer"), strict=True):
            self.member(name, token)

    def member(self, name, token=None):
        token = token or new_token()
        Profiles(self.app.state.database).admit(digest_of(token), lambda _: name)
        return self.visitor(token)

    @property
    def club_invitation(self):
        return self.operator.post("/api/club/invitation").json()["link"].partition("#")[2]

    def visitor(self, token=None):
        headers = bearer(token) if token else {}
        return AppClient(self.app, headers=headers)

    @cached_property
    def lobby(self):
        host, self.invitation = in_the_lobby(self.host, free=3, grid="given")
        self.host.put(f"{host.path}/listing", json={"listed": False})
        guests = [Guest(client, host.id) for client in (self.bruno, self.cleo)]
        for guest, name in zip(guests, ("Bruno", "Cleo"), strict=True):
            guest.send("join", invitation=self.invitation, name=name)
        return [host, *guests]

    @cached_property
    def race(self):
        self.lobby[0].send("start")
        return self.lobby

    @cached_property
    def league(self):
        league = League.of_plan(self.host, driver="person")
        self.host.put(f"/api{league.url}/listing", json={"listed": False})
        league.join(self.bruno, "Bruno")
        league.join(self.cleo, "Cleo")
        league.enter(1, "Cleo", "Bruno")
        return league

    @cached_property
    def cardboard(self):
        night = CardboardNight(self.host)
        self.host.put(f"{night.path}/listing", json={"listed": False})
        night.join(self.bruno, 0)
        night.join(self.cleo, 1)
        return night

    def on_cardboard(self, by=None, **body):
        return Call(by or self.host, {"companion_id": self.cardboard.id}, body)

    @cached_property
    def circuit(self):
        return save(self.host)

    @cached_property
    def pictured(self):
        return self.host.post("/api/boards/picture", content=photo()).json()["id"]

    def in_lobby(self, who=0, /, **body):
        return self._by(self.lobby[who], body)

    def in_race(self, who=0, **body):
        return self._by(self.race[who], body)

    def at_brunos_turn(self):
        bruno = self.race[1]
        while asked(*self.race) is not bruno:
            play(*self.race)
        return bruno

    def in_league(self, body=None, number=1, query=None):
        return Call(self.host, {"season_id": self.league.id, "number": number}, body, query)

    def _by(self, player, body):
        player.look()
        return Call(player.client, {"race_id": player.id}, {"seen": len(player.frames), **body})


class ClubRound(Club):
    """Its race is a round of its championship, which has a co-organiser who does not drive."""

    @cached_property
    def co_organiser(self):
        client = self.member("Dino")
        self.league.add_organiser("Dino", "members")
        return client

    @cached_property
    def lobby(self):
        self.league.join(self.host, "Ada")
        self.league.edit(lambda stored: stored["rounds"].append({"name": "Third", "circuit": "monza"}))
        host = self.league.race(3, line_up=[{"driver": name} for name in ("Ada", "Bruno", "Cleo")])
        return [host, *(Guest(client, host.id) for client in (self.bruno, self.cleo))]


def _answer(club):
    return club.in_race(1, answer=sensible_answer(club.at_brunos_turn().prompt))


def _orders(club):
    call = club.in_race(1)
    return call._replace(body={**call.body, "answer": sensible_answer(club.race[1].update["early"])})


def _at_brunos_turn(club):
    club.at_brunos_turn()
    return club.in_race(1)


def _take_back(club):
    for _ in range(60):
        play(*club.race)
        if club.race[1].update["take_back"] is not None:
            return club.in_race(1)
    raise AssertionError("Bruno never had a move to take back.")


def _rewind(club):
    play(*club.race, answers=6)
    return club.in_race(to=club.race[0].update["rewinds"][0][0])


def _vote(club):
    host = club.race[0]
    host.send("rewind", **_rewind(club).body)
    return club.in_race(1, proposal=host.update["proposals"][0]["number"], agree=True)


def _join_race(club):
    call = club.in_lobby(name="Dino")
    return call._replace(
        by=club.newcomer, body={**call.body, "invitation": club.invitation}, secret="invitation"
    )


def _join_league(club):
    call = club.in_league({"name": "Newcomer", "invitation": club.league.invitation})
    return call._replace(by=club.newcomer, secret="invitation")


def _join_cardboard(club):
    call = club.on_cardboard(club.newcomer, seat=2, invitation=club.cardboard.invitation)
    return call._replace(secret="invitation")


def _join_club(club):
    body = {"name": "Eva", "invitation": club.club_invitation}
    return Call(club.visitor(new_token()), {}, body, secret="invitation")


def _take_over(club, call, path):
    link = club.host.post(path.format(**call.at), json=call.body).json()["link"]
    return Call(club.visitor(new_token()), call.at, {"secret": link.partition("#")[2]}, secret="secret")


def _reissue(club):
    club.in_lobby()
    return Call(club.operator, {"other": digest_of(club.tokens[1])})


def _preset(club):
    return Call(club.host, {"preset_id": club.host.post("/api/presets", json=PRESET).json()["id"]}, PRESET)


def _best(club):
    finish_a_lap(club.host)
    return Call(club.host, {"best_id": bests_of(club.host)[0].rpartition("/")[2]})


_RACE, _SEASON = "/api/races/{race_id}", "/api/seasons/{season_id}"
_CARDBOARD = "/api/cardboard/{companion_id}"

GUARDED: dict[str, Callable[[Club], Call]] = {
    "POST /api/people/{other}/key": _reissue,
    "PUT /api/club/members/{other}": _reissue,
    "DELETE /api/club/members/{other}": _reissue,
    "POST /api/club/invitation": lambda club: Call(club.operator, {}),
    "DELETE /api/club/invitation": lambda club: Call(club.operator, {}),
    "POST /api/club/join": _join_club,
    f"PUT {_RACE}/listing": lambda club: club.in_lobby(listed=True),
    f"POST {_RACE}/seat-link": lambda club: club.in_lobby(seat=1),
    f"POST {_RACE}/take-over": lambda club: _take_over(club, club.in_lobby(seat=1), f"{_RACE}/seat-link"),
    f"PUT {_SEASON}/listing": lambda club: club.in_league({"listed": True}),
    f"POST {_SEASON}/seat-link": lambda club: club.in_league({"name": "Bruno"}),
    f"POST {_SEASON}/take-over": lambda club: _take_over(
        club, club.in_league({"name": "Bruno"}), f"{_SEASON}/seat-link"
    ),
    f"POST {_SEASON}/organisers": lambda club: club.in_league({"name": "Bruno"}),
    f"DELETE {_SEASON}/organisers": lambda club: club.in_league(query={"name": "Dino"}),
    "DELETE /api/operator/devices": lambda club: Call(club.operator, {}),
    f"DELETE {_RACE}": Club.in_race,
    f"POST {_RACE}/invitation": Club.in_lobby,
    f"DELETE {_RACE}/invitation": Club.in_lobby,
    f"POST {_RACE}/join": _join_race,
    f"POST {_RACE}/seat": lambda club: club.in_lobby(1, seat=1, name="Bo"),
    f"POST {_RACE}/points": lambda club: club.in_lobby(0, seat=1, points=18),
    f"POST {_RACE}/free-seat": lambda club: club.in_lobby(0, seat=1),
    f"POST {_RACE}/second-cars": lambda club: club.in_lobby(who="people"),
    f"POST {_RACE}/start": Club.in_lobby,
    f"PUT {_RACE}/webhook": lambda club: club.in_lobby(url=f"{WEBHOOK_HOST}/hook"),
    f"DELETE {_RACE}/webhook": Club.in_lobby,
    f"PUT {_RACE}/mention": lambda club: club.in_lobby(1, id="U012AB3CD"),
    f"POST {_RACE}/answer": _answer,
    f"POST {_RACE}/orders": _orders,
    f"POST {_RACE}/away": lambda club: club.in_race(1, stand_in="pro"),
    f"GET {_RACE}/advice": _at_brunos_turn,
    f"GET {_RACE}/reasons": _at_brunos_turn,
    f"POST {_RACE}/play-on": Club.in_race,
    f"POST {_RACE}/shown": _at_brunos_turn,
    f"POST {_RACE}/take-back": _take_back,
    f"POST {_RACE}/driver": lambda club: club.in_race(1, seat=1, driver="club"),
    f"POST {_RACE}/pause": lambda club: club.in_race(on=True),
    f"POST {_RACE}/clock": lambda club: club.in_race(seconds=60),
    f"POST {_RACE}/rewind": _rewind,
    f"POST {_RACE}/unrate": lambda club: club.in_race(1),
    f"POST {_RACE}/vote": _vote,
    f"PUT {_CARDBOARD}/listing": lambda club: club.on_cardboard(listed=True),
    f"DELETE {_CARDBOARD}": Club.on_cardboard,
    f"POST {_CARDBOARD}/invitation": Club.on_cardboard,
    f"DELETE {_CARDBOARD}/invitation": Club.on_cardboard,
    f"POST {_CARDBOARD}/join": _join_cardboard,
    f"POST {_CARDBOARD}/free-seat": lambda club: club.on_cardboard(seat=0),
    f"POST {_CARDBOARD}/host": lambda club: club.on_cardboard(seat=0),
    f"POST {_CARDBOARD}/actions": lambda club: club.on_cardboard(
        club.bruno, seen=0, action={"type": "build", "seat": 0, "build": {"tyres": 7, "fuel": 2}}
    ),
    "PUT /api/circuits/{name}": lambda club: Call(club.host, {"name": club.circuit}, SQUARE),
    "DELETE /api/circuits/{name}": lambda club: Call(club.host, {"name": club.circuit}),
    "PUT /api/boards/{name}": lambda club: Call(club.host, {"name": club.pictured}, {"name": "Renamed"}),
    "PUT /api/boards/{name}/picture": lambda club: Call(
        club.host, {"name": club.pictured}, query={"turn": 90}
    ),
    "DELETE /api/boards/{name}/picture": lambda club: Call(club.host, {"name": club.pictured}),
    "PUT /api/presets/{preset_id}": _preset,
    "DELETE /api/presets/{preset_id}": _preset,
    "DELETE /api/bests/{best_id}": _best,
    f"PUT {_SEASON}": lambda club: club.in_league(club.league.season.model_dump(mode="json")),
    f"DELETE {_SEASON}": Club.in_league,
    f"POST {_SEASON}/invitation": Club.in_league,
    f"DELETE {_SEASON}/invitation": Club.in_league,
    f"POST {_SEASON}/join": _join_league,
    f"POST {_SEASON}/circuits/{{name}}": lambda club: Call(
        club.host, {"season_id": club.league.id, "name": "monza"}
    ),
    f"DELETE {_SEASON}/holder": lambda club: club.in_league(query={"name": "Bruno"}),
    f"DELETE {_SEASON}/driver": lambda club: club.in_league(query={"name": "Bruno"}),
    f"POST {_SEASON}/rounds/{{number}}/race": lambda club: club.in_league(number=2),
    f"POST {_SEASON}/rounds/{{number}}/cardboard": lambda club: club.in_league(number=2),
    f"POST {_SEASON}/rounds/{{number}}/split": lambda club: club.in_league({"drivers": ["Ada", "Bruno"]}),
    f"PUT {_SEASON}/rounds/{{number}}/tables": lambda club: club.in_league({"tables": []}, number=2),
    f"PUT {_SEASON}/rounds/{{number}}/result": lambda club: club.in_league(
        {"placings": [{"driver": "Ada", "position": 1}]}
    ),
    f"DELETE {_SEASON}/rounds/{{number}}/result": Club.in_league,
    "GET /seasons/{season_id}/edit": Club.in_league,
    "GET /seasons/{season_id}/rounds/{number}/line-up": lambda club: club.in_league(number=2),
    "GET /seasons/{season_id}/rounds/{number}/result": Club.in_league,
}
ALSO_RIGHTFUL = {
    f"POST {_CARDBOARD}/actions": ["the host"],
    f"POST {_RACE}/away": ["the host", "another guest"],
    f"POST {_RACE}/orders": ["the host", "another guest"],
    f"POST {_RACE}/driver": ["the host"],
    f"POST {_RACE}/unrate": ["the host", "another guest"],
    f"POST {_RACE}/vote": ["the host", "another guest"],
}
ALSO_RIGHTFUL[f"PUT {_RACE}/mention"] = ["the host", "another guest"]
OWN_SEAT_ONLY = {f"POST {_RACE}/shown": 200, f"GET {_RACE}/advice": 422, f"GET {_RACE}/reasons": 200}
"""These name no seat and act on the caller's own. This is what a driver gets when it is not their turn."""

OWNER_ONLY = {f"DELETE {_SEASON}", f"POST {_SEASON}/organisers", f"DELETE {_SEASON}/organisers"}
_AS_HOST = (
    *("invitation", "points", "free-seat", "start", "webhook", "listing", "seat-link"),
    *("play-on", "pause", "clock", "rewind"),
)
CO_ORGANISERS = [
    route
    for route in GUARDED
    if (route == f"DELETE {_RACE}" or (_RACE in route and route.rpartition("/")[2] in _AS_HOST))
    or ("{season_id}" in route and route not in OWNER_ONLY and not route.endswith(("/join", "/take-over")))
]
"""What a co-organiser may do, in the championship and in the race of one of its rounds."""

STRANGERS = {
    *("GET /", "GET /key", "POST /api/key", "GET /club/join", "POST /api/club/join", "POST /api/rules"),
    *("GET /health", "HEAD /health", "GET /api/openapi.json", "GET /service-worker.js", "GET /offline"),
    *("GET /how-to-play", "GET /how-to-play/summary", "PUT /api/language/{code}"),
    *(
        route
        for route in (*READS, *OWN_PICTURES)
        if "_id}" in route and not route.endswith(".xlsx") and "/puzzles/" not in route
    ),
    *(route for route in SPECTATORS if route.startswith("SOCKET")),
    *(f"POST {_RACE}/take-over", f"POST {_SEASON}/take-over", "GET /pictures/circuits/{name}/{code}.png"),
    *("GET /circuits/{name}.svg", "GET /circuits/{name}/view", "GET /circuits/{name}/picture"),
}
"""All that a server for members only lets anyone else try."""
_DRIVING = (
    *("seat", "free-seat", "start", "answer", "orders", "shown", "play-on", "take-back", "driver", "pause"),
    *("clock", "rewind", "vote", "away", "chat", "advice", "reasons", "attention", "mention", "actions"),
    "unrate",
)
GUESTS = {
    *("GET /api/me", "PUT /api/me"),
    *("GET /me", "GET /seasons", "GET /api/cardboard", "POST /api/away", f"DELETE {_SEASON}/holder"),
    *("POST /api/push/key", "PUT /api/push/device", "DELETE /api/push/device"),
    *(
        route
        for route in (*GUARDED, *MAKES_THEIR_OWN, *SPECTATORS)
        if route.rpartition("_id}/")[2] in _DRIVING and _SEASON not in route and "/puzzles/" not in route
    ),
}
"""What someone who is no member, but has a seat, may try as well."""
