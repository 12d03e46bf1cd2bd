"""An online race with a host and guests, through the API."""

from benchmarks.clicks import sensible_answer
from tests.web.racing import Player, set_up


class Guest(Player):
    def __init__(self, client, race_id):
        self.client, self.id, self.path, self.frames = client, race_id, f"/api/races/{race_id}", []
        self.look()


def in_the_lobby(client, free=2, **fields):
    """The host, Ada, and the invitation."""
    names = ["Ada", *(f"Seat {n}" for n in range(free))]
    host = Player.of_setup(client, set_up(*names, online=True, open_seats=list(range(1, free + 1)), **fields))
    return host, client.post(f"{host.path}/invitation").json()["link"].partition("#")[2]


def started(client, other, **fields):
    """Ada and Bruno, each caught up."""
    host, invitation = in_the_lobby(client, **{"grid": "given", **fields})
    guest = Guest(other, host.id)
    guest.send("join", invitation=invitation, name="Bruno")
    host.send("start")
    guest.look()
    return host, guest


def socket_of(player, seen=0, **options):
    return player.client.websocket_connect(f"ws://127.0.0.1{player.path}/live?seen={seen}", **options)


def asked(*players):
    for player in players:
        player.look()
    return next((player for player in players if player.prompt), None)


def play(*players, answers=1):
    for _ in range(answers):
        if player := asked(*players):
            player.answer(**sensible_answer(player.prompt))
    asked(*players)


def events(player, kind):
    return [event for frame in player.frames for event in frame["events"] if event["type"] == kind]


def take_up_what_is_due(client):
    """As the server does several times a second, but waits until it is done."""
    runner = client.app.state.races.runner
    for run in runner.take_up_what_is_due():
        run.result()
    for race_id in client.app.state.races.memory.versions():
        if run := runner.under_way(race_id):
            run.result()
