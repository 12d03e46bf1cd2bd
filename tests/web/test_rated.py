"""What counts for a rating, and for whom."""

import pytest
from sqlalchemy import select, update

from formulade.engine.car import MAX_CARS
from formulade.errors import BusyError
from formulade.store.judgings import Judgings
from formulade.store.tables import races
from tests.web.online import Guest, asked, play
from tests.web.racing import Player, mid_race, set_up
from tests.web.rated import among, live, play_until_round, rated, retire_all


@pytest.fixture(autouse=True)
def no_judge(monkeypatch):
    """What the coach says is not in question here, and takes long to work out."""
    review = {"measures": [], "out_cost": 0, "drivers": []}
    monkeypatch.setattr("formulade.web.routes.coach.advise", lambda *_: [])
    monkeypatch.setattr("formulade.web.routes.review._figures", lambda *_: review)


@pytest.fixture
def at_one_screen(client):
    client.put("/api/me", json={"name": "Ada"})
    return Player.of_setup(client, set_up("Ada", "Bruno", grid="given"))


@pytest.fixture
def two(client, stranger):
    return among(client, stranger())


def get(player, route):
    return player.client.get(f"{player.path}/{route}")


def until_a_take_back(players):
    while not (mover := next((each for each in players if each.update["take_back"] is not None), None)):
        play(*players)
    return mover


HELP = {
    "hint": lambda player: get(player, "advice"),
    "review": lambda player: get(player, "review"),
    "copy": lambda player: player.client.post(f"{player.path}/review/play-on", json={"entry": 1}),
}


def test_a_race_that_allows_the_coach_counts_for_the_choices_that_its_driver_made(at_one_screen):
    play_until_round([at_one_screen], 3)
    assert at_one_screen.client.get(f"/races/{at_one_screen.id}/review").status_code == 200
    retire_all([at_one_screen])
    assert get(at_one_screen, "review").status_code == 200
    assert at_one_screen.stored()["unrated"] is None
    [ada] = rated(at_one_screen)
    race = live(at_one_screen).game.weekend.race
    before = [type(race)(race.start).after(race.log[:entry]).question for entry in ada.entries]
    assert len(before) >= 3
    assert all(question.car.seat == 0 and question.kind != "die" for question in before)


@pytest.mark.parametrize("kind", HELP)
def test_help_unrates_a_race_for_good_and_leaves_its_question(at_one_screen, new_client, kind):
    before = at_one_screen.stored()
    assert HELP[kind](at_one_screen).is_success
    after = Guest(new_client(), at_one_screen.id).stored()
    assert after["unrated"] == ("hint" if kind == "hint" else "review")
    assert (after["prompt"], after["frames"]) == (before["prompt"], before["frames"])
    play(at_one_screen)
    retire_all([at_one_screen])
    assert rated(at_one_screen) == []


def test_a_hint_that_never_came_unrates_nothing(at_one_screen, monkeypatch):
    def busy(*_):
        raise BusyError("The server is busy.")

    monkeypatch.setattr("formulade.web.routes.coach.advise", busy)
    assert get(at_one_screen, "advice").is_server_error
    assert at_one_screen.stored()["unrated"] is None


def test_a_take_back_unrates_it_and_forgets_the_undone_choice(at_one_screen):
    until_a_take_back([at_one_screen]).send("take-back")
    game = live(at_one_screen).game
    assert at_one_screen.update["unrated"] == "take_back"
    assert len(game.sources) == len(game.weekend.race.log)


def test_typed_dice_records_and_positions_never_count(client, at_one_screen):
    play(at_one_screen, answers=2)
    assert Player.of_setup(client, set_up("A", "B", own_dice=True)).update["unrated"] == "typed_dice"
    for record in (mid_race(rival="person"), at_one_screen.record()):
        opened = Player.of_record(client, record)
        assert opened.update["unrated"] == "record"
    assert Player(client, client.post(f"{opened.path}/again")).update["unrated"] is None


def test_a_race_from_before_hints_were_recorded_does_not_count(at_one_screen, database, new_client):
    with database.begin() as db:
        db.execute(update(races).values(seating={"holders": db.scalar(select(races.c.seating))["holders"]}))
    older = Guest(new_client(), at_one_screen.id)
    retire_all([older])
    assert (older.update["unrated"], rated(older)) == ("older", [])


def test_a_spectator_can_neither_see_the_judge_nor_spoil_the_race(two, stranger):
    spectator = Guest(stranger(), two[0].id)
    assert [ask(spectator).status_code for ask in HELP.values()] == [403] * 3
    assert spectator.attempt("unrate").status_code == 403
    assert spectator.stored()["unrated"] is None
    two[1].send("unrate")
    assert get(spectator, "review").status_code == 200


def test_in_the_opening_any_driver_may_take_a_hint_and_a_rematch_counts_again(two):
    assert get(asked(*two), "advice").status_code == 200
    retire_all(two)
    assert [player.update["unrated"] for player in two] == ["hint", "hint"]
    assert Player(two[0].client, two[0].client.post(f"{two[0].path}/again")).update["unrated"] is None


def test_later_nobody_escapes_a_loss_unless_the_others_agree(two):
    host, guest = two
    play_until_round(two, 4)
    driver = asked(*two)
    other = guest if driver is host else host
    assert [ask(driver).status_code for ask in HELP.values()] == [422] * 3
    assert host.client.delete(host.path).status_code == 422
    host.send("rewind", to=host.update["rewinds"][0][0])
    guest.send("vote", proposal=host.update["proposals"][0]["number"], agree=False)
    for agree in (False, True):
        driver.send("unrate")
        assert (driver.update["unrated"], driver.update["must_agree"]) == (None, 1)
        assert ["Your vote" in each.client.get("/").text for each in (driver, other)] == [False, True]
        other.send("vote", proposal=driver.update["proposals"][0]["number"], agree=agree)
        assert "Your vote" not in other.client.get("/").text
    assert other.update["unrated"] == "agreed"
    assert get(driver, "advice").status_code == 200
    assert host.client.delete(host.path).status_code == 204


def test_later_a_move_stands(two):
    play_until_round(two, 4)
    while (seat := live(two[0]).game.undo.last_mover) is None or live(two[0]).game.undo.moves[-1].round < 4:
        play(*two)
    refusal = two[seat].attempt("take-back")
    assert (two[seat].update["take_back"], refusal.status_code) == (None, 422)
    assert "This race is rated" in refusal.text


def test_an_abandoned_race_can_be_deleted(two, pass_time):
    play_until_round(two, 4)
    pass_time(25 * 60 * 60)
    assert two[0].client.delete(two[0].path).status_code == 204


def test_someone_who_leaves_is_placed_last_and_whoever_takes_the_car_is_not_rated(two, stranger):
    host, guest = two
    play_until_round(two, 2)
    leaver = live(host).holders[1]
    guest.send("free-seat", seat=1)
    late = Guest(stranger(), host.id)
    invitation = host.client.post(f"{host.path}/invitation").json()["link"].partition("#")[2]
    late.send("join", invitation=invitation)
    retire_all([host, late])
    assert rated(host)[1] == (leaver, [1], [], [MAX_CARS + 1])
    assert len(rated(host)) == 2


@pytest.mark.usefixtures("quick_bots")
def test_a_stand_ins_choices_are_not_the_drivers(two):
    host, guest = two
    play_until_round(two, 2)
    own = rated(host)[1].entries
    guest.send("away", until=live(host).seating.moved_at + 86_400_000)
    play_until_round(two, 6)
    assert rated(host)[1][2:] == (own, [MAX_CARS + 1])


@pytest.fixture
def quick_bots(monkeypatch):
    monkeypatch.setattr("formulade.play.autoplay._bot_answer", lambda _, __, asked: asked.options[0].answer)


@pytest.mark.usefixtures("quick_bots")
def test_alone_driving_on_after_ones_own_bot_unrates_the_race(client):
    ada = Player.of_setup(client, set_up("Ada", "Bruno", grid="given"))
    ada.send("driver", seat=1, driver="rookie")
    play_until_round([ada], 2)
    ada.send("driver", seat=0, driver="rookie")
    assert (0, "bot") in live(ada).game.sources
    ada.send("driver", seat=0, driver="person")
    assert ada.stored()["unrated"] is None
    play_until_round([ada], live(ada).game.weekend.race.round + 2)
    assert ada.stored()["unrated"] == "bot"


@pytest.mark.usefixtures("quick_bots")
@pytest.mark.parametrize("by_choice", [True, False])
def test_among_people_it_costs_only_that_drivers_driving_rating(two, database, by_choice):
    host, guest = two
    play_until_round(two, 2)
    hands_over = guest if by_choice else host
    hands_over.send("driver", seat=1, driver="rookie")
    play_until_round(two, 4)
    hands_over.send("driver", seat=1, driver="person")
    play_until_round(two, 6)
    retire_all(two)
    assert len(rated(host)) == 2
    judged = Judgings(database).drivers(host.id)
    assert [judged[person]["rated"] for person in live(host).holders] == [True, not by_choice]


def test_a_seats_new_link_takes_its_result_along(two, stranger):
    host, _ = two
    play_until_round(two, 2)
    own = rated(host)[1].entries
    link = host.client.post(f"{host.path}/seat-link", json={"seat": 1}).json()["link"]
    stranger().post(f"{host.path}/take-over", json={"secret": link.partition("#")[2]})
    assert rated(host)[1][:3] == (live(host).holders[1], [1], own)
    assert own


@pytest.mark.parametrize("round_", [2, 4])
def test_a_guest_whom_the_host_puts_out_keeps_the_place_that_they_had(two, round_):
    host, _ = two
    play_until_round(two, round_)
    place = live(host).game.weekend.order.index(1) + 1
    host.send("free-seat", seat=1)
    assert [driver.places for driver in rated(host)[1:]] == ([[place]] if round_ == 4 else [])
