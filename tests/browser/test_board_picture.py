from playwright.sync_api import expect

from tests.circuits.photos import art, photo
from tests.web.racing import set_up
from tests.web.test_own_boards import SIZE, graph

PLACE_ON_THE_PICTURE = """(marker) => {
  const disc = marker.getBoundingClientRect();
  const { x, y, width, height } = document.querySelector(".own-picture").getBoundingClientRect();
  return [(disc.x + disc.width / 2 - x) / width, (disc.y + disc.height / 2 - y) / height];
}"""


def file(name, kind, data):
    return {"name": name, "mimeType": kind, "buffer": data}


def as_gp_online(picture_name):
    cells, grid = graph()["cells"], graph()["grid"]
    number = {cell["id"]: n for n, cell in enumerate(cells)}
    kinds = [7 if cell.get("pit") else 3 if cell.get("corner") else 1 for cell in cells]
    sections = [
        [f"{picture_name} 0"]
        + [
            f"{n} {cell['centre'][0]:.0f} {cell['centre'][1]:.0f} {kinds[n]}{' F' * cell.get('first', False)}"
            for n, cell in enumerate(cells)
        ],
        [f"{n} {number[onto]}" for n, cell in enumerate(cells) for onto in cell["next"]],
        [f"{number[box]} 1" for box in graph()["boxes"]],
        [f"{number[slot]} 0" for slot in grid],
    ]
    return "\n\n".join(map("\n".join, sections)).encode()


def test_a_board_dropped_with_its_picture_is_raced_on_it_cell_for_cell(screen):
    page = screen.page
    page.goto("/circuits")
    files = [
        file("square.dat", "", as_gp_online("My Scan.png")),
        file("scan.png", "image/png", photo(art(SIZE))),
    ]
    page.set_input_files("#file", files)
    expect(page.locator("h1")).to_have_text("Square")
    race = page.request.post("/api/races", data=set_up("Ada", "Bruno", circuit=page.url.split("/")[-2]))
    page.goto(race.json()["url"])
    while screen.waiting() != "move":
        screen.click_an_answer()
        screen.answer_taken()
    picture, cell = page.locator(".own-picture"), screen.question()[1][0]
    expect(picture).to_be_visible()
    screen.place_of(cell)
    place = page.locator(f'.marker[data-cell="{cell}"] circle').first.evaluate(PLACE_ON_THE_PICTURE)
    centre = graph()["cells"][int(cell)]["centre"]
    assert max(abs(part * side - at) for part, side, at in zip(place, SIZE, centre, strict=True)) < 1.5

    page.click("#own-picture")
    expect(picture).to_be_hidden()
    page.reload()
    screen.waiting()
    expect(page.locator("#board img:visible")).to_have_count(1)
    expect(picture).to_be_hidden()


def test_a_pdf_asks_for_its_page_and_a_change_of_mind_leaves_nothing(screen):
    page, pdf = (
        screen.page,
        photo(art(), "PDF", resolution=300, save_all=True, append_images=[art((200, 400))]),
    )
    page.goto("/circuits")
    page.set_input_files("#file", file("boards.pdf", "application/pdf", pdf))
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.click("dialog >> text=Cancel")
    page.reload()
    expect(page.get_by_text("Unfinished boards")).to_have_count(0)

    page.set_input_files("#file", file("boards.pdf", "application/pdf", pdf))
    page.fill("dialog input", "2")
    page.click("text=Use this page")
    page.wait_for_url("**/trace")
    kept = page.request.get(f"/api/circuits/{page.url.split('/')[-2]}/file").json()["extra"]["picture"]
    assert kept["height"] > 1.9 * kept["width"]
