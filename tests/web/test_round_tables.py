"""A championship's round at several tables."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from formulade.championship.plan import following
from tests.web.cardboard_night import CardboardNight
from tests.web.racing import Player
from tests.web.test_online_seasons import League

A, B = ["Ada", "Bruno", "Cleo"], ["Dino", "Eva", "Fabio"]


class Night(League):
    @classmethod
    def of_names(cls, client, names, driver="person", **fields):
        drivers = [{"name": name, "colour": "#e0262d", "driver": driver} for name in names]
        return cls.of_plan(client, drivers=drivers, **fields)

    @property
    def tables(self):
        return {table.name: table.drivers for table in self.season.rounds[0].tables}

    def arrange(self, *tables, number=1, query=""):
        sent = [{"line_up": [{"driver": name} for name in table]} for table in tables]
        return self.client.put(f"/api{self.url}/rounds/{number}/tables{query}", json={"tables": sent})

    def begin(self, table, way="race", number=1, **query):
        return self.client.post(f"/api{self.url}/rounds/{number}/{way}", params={"table": table, **query})

    def score(self, table, *names, **fields):
        return self.enter(1, *names, query=f"?table={table}", **fields)

    def clear(self, table):
        return self.client.delete(f"/api{self.url}/rounds/1/result", params={"table": table})


@pytest.fixture
def night(client):
    night = Night.of_names(client, A + B)
    assert night.arrange(A, B).is_success
    return night


def test_each_table_has_its_own_winner_and_pole_and_the_round_counts_once(night):
    night.score("B", "Eva", "Dino", pole="Dino")
    assert "Tables finished: 1 of 2" in night.page()
    assert (night.season.coming, night.season.races_left) == (1, 2)
    night.score("A", *A, pole="Cleo")
    assert (night.season.coming, night.season.races_left) == (2, 1)
    assert night.season.rounds[0].poles == ["Cleo", "Dino"]
    points = {"Ada": "10", "Eva": "10", "Bruno": "6", "Dino": "6", "Cleo": "4", "Fabio": "0"}
    assert dict(night.table("drivers")) == points


def test_a_table_is_corrected_and_cleared_alone(night):
    night.score("A", *A)
    night.score("B", *B)
    night.score("B", *B[::-1])
    assert [table.corrected for table in night.season.rounds[0].tables] == [False, True]
    assert "Table B · Result corrected." in night.page()
    night.clear("B")
    assert [placing.driver for placing in night.season.rounds[0].placings] == A
    assert night.season.rounds[0].still_to_race == B


def test_two_tables_that_finish_at_once_both_score(client):
    night = Night.of_names(client, A + B, driver="rookie")
    night.arrange(A, B)
    races = [Player(client, night.begin(table)) for table in "AB"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Player.watch_to_the_end, races))
    for table, race in zip(night.season.rounds[0].tables, races, strict=True):
        weekend = client.app.state.races.game(race.id).weekend
        assert table.drivers == [car.name for car in weekend.race.standings]
        assert table.pole == weekend.setup.seats[weekend.grid[0]].name


def test_a_page_is_stale_only_if_its_own_table_has_changed(night):
    seen = {t: night.form(f"/rounds/1/result?table={t}")["url"].partition("result")[2] for t in "AB"}
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda t, names: night.enter(1, *names, query=seen[t]), "AB", (A, B))
    assert [reply.status_code for reply in replies] == [200, 200]
    assert night.season.rounds[0].finished
    assert night.enter(1, "Cleo", query=seen["A"]).status_code == 409


def test_calling_one_race_off_leaves_the_other_and_the_line_up(night):
    first, second = (Player(night.client, night.begin(table)) for table in "AB")
    night.clear("A")
    assert night.client.get(first.path).status_code == 404
    assert night.client.get(second.path).is_success
    assert night.tables == {"A": A, "B": B}
    night.client.delete(second.path)
    assert [night.begin(table).status_code for table in "ABB"] == [201, 201, 409]


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda night: night.arrange(A, ["Dino", "ada"]), "Two drivers are called Ada"),
        (lambda night: night.arrange(A, ["Dino"]), "Table B needs 2 to 10 cars, not 1"),
        (lambda night: night.arrange(A, map(str, range(11))), "Table B needs 2 to 10 cars, not 11"),
        (lambda night: night.arrange(B, A, query="?state=old"), "were changed while this page was open"),
        (lambda night: night.score("A", "Ada", "Dino"), "Dino is already at table B"),
        (lambda night: night.score("C", "Ada"), "no longer has this table"),
        (lambda night: night.enter(1, "Ada"), "is raced at several tables"),
        (lambda night: night.start(1), "is raced at several tables"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(night, attempt, reason):
    before = night.season
    assert reason in attempt(night).json()["error"]
    assert night.season == before


def test_latecomers_get_a_table_beside_one_that_has_begun(client):
    night = Night.of_names(client, A + B)
    race = night.start(1, line_up=[{"driver": name} for name in A]).json()["id"]
    assert "Cleo is already at table A" in night.arrange(["Cleo", "Dino"]).json()["error"]
    night.arrange(["Dino", "Gino"], ["Eva", "Fabio"])
    assert night.tables == {"A": A, "B": ["Dino", "Gino"], "C": ["Eva", "Fabio"]}
    night.arrange()
    assert [table.race for table in night.season.rounds[0].tables] == [race]


def test_the_tables_follow_renamed_and_removed_drivers_and_next_season_has_none(night):
    night.score("A", *A, pole="Ada")
    night.edit(lambda stored: [stored["drivers"][n].update(name=f"New {n}", team="Gold") for n in (0, 3)])
    night.edit(lambda stored: stored["drivers"].pop())
    night.client.delete(f"/api{night.url}/driver", params={"name": "Eva"})
    assert night.tables == {"A": ["New 0", "Bruno", "Cleo"], "B": ["New 3"]}
    raced, waiting = night.season.rounds[0].tables
    assert (raced.pole, raced.placings[0].team, waiting.line_up[0].team) == ("New 0", "Red", "Gold")
    assert not following(night.season, "Next").rounds[0].split


def test_a_reversed_grid_takes_no_notice_of_the_other_tables_result(client):
    night = Night.of_names(client, A + B, options={"grid": "given"}, reverse_grid=True)
    night.enter(2, "Eva", "Fabio", "Dino")
    night.arrange(A, B)
    night.score("A", *A)
    weekend = client.app.state.races.game(night.begin("B").json()["id"]).weekend
    assert [weekend.setup.seats[seat].name for seat in weekend.grid] == ["Dino", "Fabio", "Eva"]


@pytest.mark.parametrize("one_screen", [False, True])
def test_a_guests_table_is_raced_online_unless_it_is_at_one_screen(night, stranger, one_screen):
    guest = stranger()
    night.join(guest, "Eva")
    assert night.page().count("Race online") == 1
    races = [night.begin(table, one_screen=one_screen).json()["id"] for table in "AB"]
    online = [night.client.app.state.races.game(race).weekend.setup.online for race in races]
    assert online == [False, not one_screen]
    assert f"/races/{races[1]}" in guest.get(night.url).text


def test_twelve_people_are_offered_two_tables(client):
    night = Night.of_names(client, [f"D{n:02}" for n in range(12)])
    assert [len(table) for table in night.form("/rounds/1/line-up")["tables"]] == [6, 6]
    asked = {"drivers": [f"D{n:02}" for n in range(11)], "tables": 3, "by": "lot"}
    split = client.post(f"/api{night.url}/rounds/1/split", json=asked).json()["tables"]
    assert sorted(map(len, split)) == [3, 4, 4]


class Cardboard(CardboardNight):
    def finish(self, *seats):
        for seat in seats:
            self.do("correct", seat=seat, status="finished")


@pytest.fixture
def by_hand(client):
    night = Night.of_names(client, A + B, options={"grid": "given"})
    night.arrange(A, B[::-1])
    return night


def test_a_cardboard_table_starts_from_its_grid_and_its_result_follows_an_undo(by_hand):
    race = Cardboard(by_hand.client, by_hand.begin("B", "cardboard"))
    assert by_hand.begin("B", "cardboard").status_code == 409
    by_hand.edit(lambda stored: stored["drivers"][4].update(name="Evelina"))
    race.do("start")
    race.do("retire", seat=0)
    race.finish(2, 1)
    table = by_hand.season.rounds[0].table("B")
    assert [(p.driver, p.position) for p in table.placings] == [("Dino", 1), ("Evelina", 2), ("Fabio", "DNF")]
    assert table.pole == "Fabio"
    race.do("undo")
    assert by_hand.season.rounds[0].placings == []
    race.finish(1)
    by_hand.client.delete(race.path)
    assert by_hand.season.rounds[0].table("B").placings == table.placings


def test_a_round_at_one_table_goes_on_cardboard_with_its_bots_cars_and_no_circuit(client):
    night = Night.of_names(client, A, driver="club", rounds=[{"name": "Lakeside"}], options={"grid": "timed"})
    assert "Race on cardboard" in night.page("/rounds/1/line-up")
    race = Cardboard(client, client.post(f"/api{night.url}/rounds/1/cardboard"))
    race.do("start")
    race.finish(1, 2, 0)
    assert night.table("drivers") == [("Bruno", "10"), ("Cleo", "6"), ("Ada", "4")]


def test_a_typed_result_outlasts_the_companion_which_can_be_called_off(by_hand):
    first, second = (Cardboard(by_hand.client, by_hand.begin(table, "cardboard")) for table in "AB")
    by_hand.score("A", "Cleo")
    first.do("start")
    first.finish(0, 1, 2)
    assert by_hand.tables["A"] == ["Cleo"]
    by_hand.clear("B")
    assert by_hand.client.get(second.path).status_code == 404
    page = by_hand.client.get(f"/cardboard/{second.id}", follow_redirects=False)
    assert page.headers["location"] == f"{by_hand.url}?deleted=1"
    assert by_hand.begin("B").status_code == 201


def test_a_guest_who_joins_the_championship_gets_their_car_on_cardboard(by_hand, stranger):
    race, guest = Cardboard(by_hand.client, by_hand.begin("A", "cardboard")), stranger()
    by_hand.join(guest, "Bruno")
    race.do("start")
    race.do("retire", by=guest, seat=1)
    assert "Racing on cardboard" in guest.get(by_hand.url).text


def test_a_race_names_its_table_only_where_there_are_several(night):
    assert "· Table B</h1>" in night.client.get(night.begin("B").json()["url"]).text
    assert "· Table" not in night.client.get(night.begin("A", number=2).json()["url"]).text
