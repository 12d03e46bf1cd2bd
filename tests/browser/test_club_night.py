"""The last night of a club's season: twelve drivers, one table on cardboard and one on screen."""

from playwright.sync_api import expect

from formulade.championship.model import LIVERIES
from formulade.records.reader import read_record
from tests.browser.companion import CompanionScreen
from tests.browser.inspection import PHONE

POINTS = [10, 6, 4, 3, 2, 1]
DRIVERS = ["Ada", "Bruno", "Cleo", "Dino", "Eva", "Fabio", "Gina", "Hugo", "Ines", "Jon", "Kira", "Leo"]
EARLIER = [(DRIVERS[::2], DRIVERS[1::2]), (DRIVERS[:6], DRIVERS[6:])]
"""The finishing order at both tables of the first two rounds."""
ON_CARDBOARD = ["Ada", "Cleo", "Dino", "Ines", "Fabio", "Leo"]
"""They lie 1st, 4th, 5th, 8th, 9th and 12th after those."""


def send(page, path, body=None, method="POST"):
    reply = page.request.fetch(f"/api{path}", method=method, data=body)
    assert reply.ok, reply.text()
    return reply.json()


def season_so_far(page):
    drivers = [{"name": name, "colour": LIVERIES[n]} for n, name in enumerate([*DRIVERS, "Mia"])]
    rounds = [{"name": "Lakeside"}, {"name": "Hillside"}, {"name": "Monza", "circuit": "monza", "laps": 1}]
    plan = {"name": "Club", "drivers": drivers, "rounds": rounds, "best": 2, "options": {"grid": "given"}}
    season = send(page, "/seasons", plan)["url"]
    for number, orders in enumerate(EARLIER, 1):
        tables = [[{"driver": name, "position": n} for n, name in enumerate(order, 1)] for order in orders]
        path = f"{season}/rounds/{number}"
        send(page, f"{path}/tables", {"tables": [{"line_up": table} for table in tables]}, "PUT")
        for name, placings in zip("AB", tables, strict=True):
            send(page, f"{path}/result?table={name}", {"placings": placings}, "PUT")
    return season


def table(page, name):
    return page.locator(".round-table", has_text=f"Table {name}")


def left_to_bots(page, race):
    """Gives those who finish, in order."""
    update = send(page, race, method="GET")
    for seat in update["seats"]:
        seen = update["first"] + len(update["frames"])
        update = send(page, f"{race}/driver", {"seen": seen, "seat": seat, "driver": "rookie"})
    while not update["over"]:
        update = send(page, f"{race}/play-on", {"seen": update["first"] + len(update["frames"])})
    cars = read_record(send(page, f"{race}/record", method="GET")).standings
    return [car.name for car in cars if car.status == "finished"]


def test_twelve_drivers_race_at_two_tables_through_a_restart(screen, new_screen, server, console_errors):
    host = screen.page
    host.goto("/seasons")
    season = season_so_far(host)
    invitation = send(host, f"{season}/invitation")["link"]
    ada, cleo = (
        CompanionScreen(new_screen(viewport=PHONE, has_touch=True, is_mobile=True).page) for _ in "12"
    )
    for phone, name in ((ada, "Ada"), (cleo, "Cleo")):
        phone.page.goto(invitation)
        phone.page.get_by_label(f"That’s me: {name}").tap()
        expect(phone.page.locator("#yours")).to_contain_text(name)

    host.goto(season)
    host.locator("#coming").get_by_role("link", name="Line-up").click()
    host.get_by_role("checkbox", name="Mia").uncheck()
    host.get_by_role("button", name="Save the tables").click()
    expect(table(host, "A").locator("li")).to_have_text(ON_CARDBOARD)
    table(host, "B").get_by_role("button", name="Race at one screen").click()
    screen.waiting()
    on_screen = host.url.removeprefix(server.url).partition("#")[0]
    host.goto(season)
    table(host, "A").get_by_role("button", name="Race on cardboard").click()
    CompanionScreen(host).start()
    cardboard = host.url.removeprefix(server.url)
    host.goto("/seasons")

    television = CompanionScreen(new_screen().page)
    television.page.goto(f"{cardboard}?view=tv")
    for phone in (ada, cleo):
        phone.page.reload()
        table(phone.page, "A").get_by_role("link", name="Go to the race").tap()

    def tell(name, kind, **fields):
        """For the drivers who have no phone."""
        action = {"type": kind, "seat": ON_CARDBOARD.index(name), **fields}
        send(
            host,
            f"{cardboard}/actions",
            {"seen": send(host, cardboard, method="GET")["seen"], "action": action},
        )

    for phone in (ada, cleo):
        phone.roll(10)
        phone.turn(gear=1, face=2)
    for name in ON_CARDBOARD[2:]:
        tell(name, "roll", purpose="start", value=10)
        tell(name, "gear", gear=1)
        tell(name, "roll", purpose="gear", value=1)
    ada.turn(gear=2, face=4)
    ada.report("Overshot", "2 cells")
    expect(television.gauge("Ada", "tyres")).to_have_text("Tyres: 4 of 6")

    server.restart()
    cleo.turn(gear=2, face=3)
    cleo.report("Crossed the line")
    for name in ("Dino", "Ines", "Fabio"):
        tell(name, "gear", gear=2)
        tell(name, "roll", purpose="gear", value=2)
        tell(name, "lap")
    tell("Leo", "retire")
    expect(television.sign).to_contain_text("Ada")
    expect(television.gauge("Ada", "tyres")).to_have_text("Tyres: 4 of 6")
    ada.turn(gear=3, face=5)
    ada.report("Crossed the line")
    finishers = ["Cleo", "Dino", "Ines", "Fabio", "Ada"]
    expect(television.placings()).to_have_text([*finishers, "Leo"])
    ada.page.get_by_role("link", name="To the championship").tap()
    expect(ada.page.locator("#progress")).to_have_text("Tables finished: 1 of 2")

    scores = {name: [0, 0, 0] for name in [*DRIVERS, "Mia"]}
    for number, orders in enumerate([*EARLIER, (finishers, left_to_bots(host, on_screen))]):
        for order in orders:
            for name, points in zip(order, POINTS, strict=False):
                scores[name][number] = points
    assert (scores["Ada"], scores["Cleo"]) == ([10, 10, 2], [6, 4, 10])
    host.goto(season)
    names, points = (host.locator(f"#drivers {cell}").all_text_contents() for cell in ("b", ".points"))
    shown = {name: int(text.split()[0]) for name, text in zip(names, points, strict=True)}
    assert shown == {name: sum(three) - min(three) for name, three in scores.items()}
    expect(host.locator("#yearbook tr", has_text="Ada").locator("td.dropped s")).to_contain_text("5")
    expect(host.locator("#coming")).to_contain_text("The season is over")
    # The pages found the server gone for a moment.
    console_errors[:] = [error for error in console_errors if "ERR_CONNECTION" not in error]
