"""Every page, in its main states. Each leg yields the name of a state once it is on the screen."""

from pathlib import Path
from tempfile import TemporaryDirectory

from formulade import new_race
from formulade.library.puzzle_supply import supply
from formulade.records.writer import record_of
from formulade.store.keys import new_token
from tests.bots.studies import BOARD, driven
from tests.circuits.photos import photo
from tests.web.racing import flat_out, mid_race, set_up
from tests.web.servers import QuickServer

LEGS = {}


def leg(*routes):
    """Adds a leg to the tour, with the routes that it must show."""

    def add(walk):
        LEGS[walk] = routes
        return walk

    return add


def made(page, address, body=None, method="POST"):
    reply = page.request.fetch(address, method=method, data=body)
    assert reply.ok, reply.text()
    return reply.json()


def asked(page, kind):
    page.wait_for_selector(f'body[data-waiting="{kind}"]', state="attached")


def each_of(page, *addresses):
    for address in addresses:
        assert page.goto(address).ok, address
        yield address


@leg("/", "/new", "/time-trial", "/me", "/key")
def front_pages(screen):
    page = screen.page
    yield from each_of(page, "/time-trial", "/")
    page.click(".masthead summary")
    yield "the rest of the masthead"
    page.click(".hero [data-as-you]")
    page.wait_for_selector("dialog .swatches")
    yield "who is driving"
    page.request.put("/api/me", data={"name": "Ada"})
    yield from each_of(page, "/me#link")
    page.goto("/new?online")
    page.wait_for_selector("#online")
    page.locator(".opener").first.click()
    page.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
    yield "set-up, unfolded"
    page.goto("/key")
    yield "a link with no key"
    assert page.goto("/races/gone").status == 404
    yield "an error"


@leg("/races/{race_id}")
def a_turn(screen):
    page = screen.page
    screen.open_record(mid_race())
    page.click("#ask-coach")
    page.wait_for_selector("#advice li")
    yield "a gear, with the coach"
    page.click('.gear[data-gear="3"]')
    asked(page, "move")
    yield "a move"
    page.click("#open-menu")
    yield "the menu"
    box = BOARD.box(0)
    lane = next(cell for cell in BOARD.cells.values() if cell.ahead is box)
    car = {"name": "Ada", "cell": lane.id, "lap": 1, "gear": 1, "mechanics": 2, "wear": {"brakes": 0}}
    log = [{"gear": 1}, {"die": 1}, {"move": box.id}]
    assert screen.open_record({"board": BOARD.document, "laps": 2, "cars": [car], "log": log}) == "pit"
    yield "the pits"


@leg("/daily")
def the_daily_challenge(screen):
    page = screen.page
    yield from each_of(page, "/daily")
    lap = made(page, "/api/daily")["id"]
    for answer in ({"ready": True}, {"retire": True}):
        seen = len(made(page, f"/api/races/{lap}", method="GET")["frames"])
        made(page, f"/api/races/{lap}/answer", {"seen": seen, "answer": answer})
    page.goto("/daily")
    page.wait_for_selector("#days-table")
    yield "the day's table"


@leg("/races/{race_id}")
def before_the_start(screen):
    page, plan = screen.page, set_up("Ada", "Bruno", weather="changeable", rules={"compounds": True})
    page.goto(made(page, "/api/races", plan)["url"])
    asked(page, "tyres")
    yield "the choice of tyres"
    page.goto(made(page, "/api/races", set_up("Ada", "Bruno", own_dice=True))["url"])
    asked(page, "die")
    yield "a die of one's own"


@leg("/races/{race_id}/lobby")
def a_guest(screen):
    page, plan = screen.page, set_up("Ada", "Bruno", online=True, open_seats=[1])
    race = made(page, "/api/races", plan)["id"]
    invitation = made(page, f"/api/races/{race}/invitation")["link"]
    page.context.clear_cookies()
    page.goto(invitation)
    page.fill("#entry [name=name]", "Cleo")
    yield "an invitation"
    page.keyboard.press("Enter")
    page.wait_for_selector("#seats li:has-text('Cleo')")
    yield "a guest's lobby"


@leg("/puzzles/{puzzle_id}")
def a_puzzle(screen):
    page = screen.page
    puzzle = next(each for each in supply().values() if each.theme == "gear")
    page.goto(f"/puzzles/{puzzle.id}")
    asked(page, "gear")
    yield "a puzzle"
    page.keyboard.press(str(puzzle.right[0]["gear"]))
    page.wait_for_selector("#next-puzzle")
    yield "a puzzle's answer"


@leg(
    "/learn",
    "/how-to-play",
    "/how-to-play/summary",
    "/races/{race_id}/rules",
    "/races/{race_id}/rules/summary",
)
def learning(screen):
    page = screen.page
    page.goto("/learn")
    asked(page, "welcome")
    yield "the welcome"
    page.click("#go-on")
    asked(page, "move")
    yield "a lesson"
    screen.open_record(mid_race())
    page.locator(".gauge").first.click()
    page.wait_for_selector("#rule-card[open]")
    yield "a rule card"
    rules = f"{page.url}/rules"
    yield from each_of(page, "/how-to-play", "/how-to-play/summary", rules, f"{rules}/summary")


@leg("/races/{race_id}", "/races/{race_id}/review", "/races/{race_id}/rounds", "/", "/offline")
def after_the_flag(screen):
    page, race = screen.page, driven(new_race("monza", ["Ada", "Bruno"], laps=1), seed=1, slips=0.3)
    assert screen.open_record(record_of(race)) == "over"
    yield "the result"
    page.click("#watch-replay")
    page.wait_for_selector(".turning-points button")
    yield "the replay"
    page.goto(f"{page.url}/review")
    page.wait_for_selector("#mistakes button")
    page.wait_for_selector(".turning-points a")
    yield "the review"
    yield from each_of(page, page.url.replace("/review", "/rounds"), "/offline", "/")


@leg("/races/{race_id}", "/me")
def a_judged_race(screen):
    page, race = screen.page, set_up("Ada", "Bruno")
    race["seats"][1]["driver"] = "rookie"
    path = f"/races/{made(page, '/api/races', race)['id']}"
    update = made(page, f"/api{path}", method="GET")
    while not update["over"]:
        prompt, seen = update["prompt"], update["first"] + len(update["frames"])
        route, answer = ("answer", {"answer": flat_out(prompt)}) if prompt else ("play-on", {})
        update = made(page, f"/api{path}/{route}", {"seen": seen, **answer})
    page.goto(path)
    page.wait_for_selector("#driving-change b")
    yield "the change of rating"
    page.click("#driving-change a")
    page.wait_for_selector("#driving-chart svg")
    yield "the driving rating"


@leg("/races/{race_id}/lobby", "/races/{race_id}")
def online(screen):
    page = screen.page
    plan = set_up("Ada", "Bruno", "Cleo", online=True, open_seats=[2], grid="timed", turn_seconds=3600)
    race = f"/races/{made(page, '/api/races', plan)['id']}"
    page.goto(f"{race}/lobby")
    page.wait_for_selector("#seats li")
    yield "the lobby"
    made(page, f"/api{race}/start", {"seen": 0})
    asked(page, "ready")
    yield "before qualifying"
    page.click("#confirm")
    page.wait_for_selector('body:is([data-waiting="gear"], [data-waiting="move"])', state="attached")
    yield "qualifying, with both clocks"
    page.click("#open-menu")
    for group in ("away", "clock", "drivers"):
        page.click(f"#menu-{group} summary")
        yield f"the menu: {group}"
    for view, state in (("phone", "the dashboard alone"), ("tv", "the television")):
        page.goto(f"{race}?view={view}")
        screen.waiting()
        yield state


@leg(
    "/circuits",
    "/circuits/new",
    "/circuits/{name}/view",
    "/circuits/{name}/edit",
    "/circuits/{name}/print",
)
def circuits(screen):
    page = screen.page
    yield from each_of(page, "/circuits", "/circuits/monza/view", "/circuits/monza/print", "/circuits/new")
    page.goto("/circuits/monza/edit")
    page.wait_for_selector("#verdict .sound", state="attached")
    yield "the editor"


@leg("/circuits/trace", "/circuits/{name}/trace", "/circuits/{name}/cells")
def own_boards(screen):
    page = screen.page
    pictured = made(page, "/api/boards/picture?name=Monza", photo())
    yield from each_of(page, "/circuits/trace", pictured["url"])
    page.goto("/circuits/monza/cells")
    page.wait_for_selector("#verdict .sound", state="attached")
    page.click("#walk-begin")
    page.press("#canvas", "ArrowUp")
    page.wait_for_selector("#cell")
    yield "the walk round the lap, with a cell chosen"


@leg(
    "/seasons",
    "/seasons/new",
    "/seasons/{season_id}",
    "/seasons/{season_id}/edit",
    "/seasons/{season_id}/drivers",
    "/seasons/{season_id}/champion",
    "/seasons/{season_id}/rounds/{number}/line-up",
    "/seasons/{season_id}/rounds/{number}/result",
)
def a_championship(screen):
    page, teams = screen.page, {"Ada": "Rossa", "Bruno": "Rossa", "Cleo": "Blu"}
    drivers = [{"name": name, "colour": "#e0262d", "team": team} for name, team in teams.items()]
    rounds = [{"name": "Monza", "circuit": "monza", "laps": 1}] * 2
    placings = [{"driver": name, "team": teams[name], "position": n} for n, name in enumerate(teams, 1)]
    yield from each_of(page, "/seasons/new")
    season = made(page, "/api/seasons", {"name": "Club", "drivers": drivers, "rounds": rounds})["url"]
    made(page, f"/api{season}/rounds/1/result", {"placings": placings}, "PUT")
    parts = ("", "/edit", "/drivers", "/rounds/2/line-up", "/rounds/1/result")
    yield from each_of(page, *(season + part for part in parts))
    tables = [{"line_up": placings[:2]}, {"line_up": [placings[2], {"driver": "Gualdi"}]}]
    made(page, f"/api{season}/rounds/2/tables", {"tables": tables}, "PUT")
    yield from each_of(page, f"{season}/rounds/2/line-up")
    made(page, f"/api{season}/rounds/2/result?table=A", {"placings": placings[:2]}, "PUT")
    yield from each_of(page, season)
    made(page, f"/api{season}/rounds/2/result?table=B", {"placings": placings[2:]}, "PUT")
    yield from each_of(page, f"{season}/champion", "/seasons")


@leg("/cardboard/new", "/cardboard/{companion_id}")
def on_cardboard(screen):
    page, plan = screen.page, set_up("Ada", "Bruno", rules={"compounds": True}, turn_seconds=60)
    page.goto("/cardboard/new")
    page.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
    yield "set-up, unfolded"
    address = made(page, "/api/cardboard", {**plan, "grid": "die"})["url"]
    page.goto(address)
    yield "the grid"
    rolls = [{"type": "roll", "seat": seat, "purpose": "grid", "value": 5 + seat} for seat in (0, 1)]
    turn = [{"type": "roll", "purpose": "start", "value": 9}, {"type": "gear", "gear": 1}]
    turn.append({"type": "roll", "purpose": "gear"})
    actions = [*rolls, {"type": "start"}, *({**action, "seat": 0} for action in turn)]
    for seen, action in enumerate(actions):
        made(page, f"/api{address}/actions", {"seen": seen, "action": action})
    page.wait_for_selector("#move .reports")
    yield "a move, and the next driver's die"
    page.click('[data-report="overshoot"]')
    page.locator(".offers button").first.click()
    yield "a report"
    page.goto(f"{address}?view=tv")
    yield "the television"


@leg("/races/{race_id}", "/me")
def a_rated_race(screen):
    page, guest = screen.page, {"Authorization": f"Bearer {new_token()}"}
    race = made(page, "/api/races", set_up("Ada", "Bruno", online=True, open_seats=[1], grid="given"))["id"]
    path = f"/api/races/{race}"
    invitation = made(page, f"{path}/invitation")["link"].partition("#")[2]
    page.request.post(f"{path}/join", data={"seen": 0, "invitation": invitation}, headers=guest)
    made(page, f"{path}/start", {"seen": 0})
    page.goto(f"/races/{race}")
    page.wait_for_selector("#conditions[data-rated]", state="attached")
    page.click("#open-menu")
    page.click("#menu .rated-mark")
    yield "what rated means"
    page.keyboard.press("Escape")
    for headers in ({}, guest, {}):
        if (update := page.request.get(path, headers=headers).json())["prompt"]:
            retirement = {"seen": len(update["frames"]), "answer": {"retire": True}}
            page.request.post(f"{path}/answer", data=retirement, headers=headers)
    page.wait_for_selector("#results-ratings table")
    yield "results ratings"
    yield from each_of(page, "/me")


@leg("/club", "/club/join", "/races/{race_id}/seat", "/seasons/{season_id}/seat")
def a_club(screen):
    """On a server of its own, for members only. The one browser is each person in turn."""
    page, browser = screen.page, screen.page.context
    with TemporaryDirectory() as folder, QuickServer(Path(folder), ["--members-only"]) as club:
        page.goto(club.url)
        yield "a stranger's home page"
        made(page, f"{club.url}/api/key", {"token": club.operator_token})
        drivers = [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Bruno")]
        plan = {"name": "Club", "drivers": drivers, "rounds": [{"name": "Monza"}]}
        season = club.url + made(page, f"{club.url}/api/seasons", plan)["url"]
        race = made(page, f"{club.url}/api/races", set_up("Ada", "Cleo", online=True, open_seats=[1]))["id"]
        invitation, operator = made(page, f"{club.url}/api/club/invitation")["link"], browser.cookies()

        browser.clear_cookies()
        page.goto(invitation)
        page.fill("#name", "Bruno")
        yield "the invitation"
        page.keyboard.press("Enter")
        page.click("#races .primary")
        page.click("#enter")
        page.wait_for_selector("#seats li:has-text('Bruno')")
        page.goto(f"{club.url}/club")
        page.click("#seasons .primary")
        page.click('[data-claim="Bruno"]')
        page.wait_for_url(season)

        browser.add_cookies(operator)
        page.goto(f"{season}/drivers")
        page.select_option("#candidate", "Bruno")
        page.click("#add-organiser button")
        page.wait_for_selector("#co-organisers")
        yield "a co-organiser"
        page.click('[data-lost="Bruno"]')
        links = [page.input_value("dialog input")]
        links.append(made(page, f"{club.url}/api/races/{race}/seat-link", {"seat": 1})["link"])

        browser.clear_cookies()
        for link, arrival in zip(links, ("#yours", "#entry"), strict=True):
            page.goto(link)
            yield "a seat's link"
            page.click("#take-over button")
            page.wait_for_selector(arrival)
        browser.add_cookies(operator)
        page.goto(f"{club.url}/club")
        page.wait_for_selector("#others li:has-text('Bruno')")
        yield "the operator's club page"


@leg("/career")
def a_career(screen):
    page = screen.page
    yield from each_of(page, "/career")
    page.request.put("/api/me", data={"name": "Ada"})
    race = f"/api/races/{made(page, '/api/career/race')['id']}"
    update, step = page.request.get(race).json(), "answer"
    while not update["over"]:
        seen = update["first"] + len(update["frames"])
        update, step = made(page, f"{race}/{step}", {"seen": seen, "answer": {"retire": True}}), "play-on"
    page.reload()
    page.click("#afresh summary")
    yield "a season under way"
