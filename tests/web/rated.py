"""Short rated races, which their drivers end by retiring."""

from formulade.live.rated import rated_drivers
from tests.web.online import Guest, asked, in_the_lobby, play


def among(client, *others, **fields):
    """Ada and her guests, on the grid in that order."""
    host, invitation = in_the_lobby(client, free=len(others), grid="given", **fields)
    guests = [Guest(other, host.id) for other in others]
    for guest, name in zip(guests, ("Bruno", "Cleo", "Dino"), strict=False):
        guest.send("join", invitation=invitation, name=name)
    host.send("start")
    asked(host, *guests)
    return [host, *guests]


def live(player):
    return player.client.app.state.races.fresh(player.id)


def play_until_round(players, number):
    """In first gear, in which nobody crashes."""
    while live(players[0]).game.weekend.race.round < number:
        player = asked(*players)
        if player.prompt["kind"] == "gear":
            player.answer(gear=1)
        else:
            play(player)
    asked(*players)


def retire_all(players):
    while player := asked(*players):
        player.answer(retire=True)


def rated(player):
    return rated_drivers(player.client.app.state.database, live(player))
