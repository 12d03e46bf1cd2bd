"""A driver whose connection drops comes back to the same question, and its answer counts once."""

from benchmarks.clicks import sensible_answer
from tests.web.online import Guest, asked, events, socket_of, started


def drop_and_answer(driver, kind, answer):
    """The line drops twice: with the question on screen, and before the reply to the answer arrives."""
    with socket_of(driver) as socket:
        before = socket.receive_json()
    assert before["prompt"]["kind"] == kind
    seen = len(before["frames"])
    with socket_of(driver, seen) as socket:
        back = socket.receive_json()
    assert (back["prompt"], back["frames"]) == (before["prompt"], [])
    assert [driver.attempt("answer", answer=answer).status_code for _ in range(2)] == [200, 409]
    with socket_of(driver, seen) as socket:
        missed = socket.receive_json()["frames"]
    driver.look()
    assert before["frames"] + missed == driver.frames == Guest(driver.client, driver.id).frames


def test_the_tyre_choice_on_the_grid(client, stranger):
    host, guest = started(client, stranger(), weather="rain", rules={"compounds": True})
    for tyres in ("wet", "soft"):
        drop_and_answer(asked(host, guest), "tyres", {"tyres": tyres})
    assert [(event["car"], event["compound"]) for event in events(guest, "tyres")] == [
        (0, "wet"),
        (1, "soft"),
    ]


def towards_the_pits(prompt):
    if prompt["kind"] == "die":
        return {"die": prompt["faces"][len(prompt["faces"]) // 2]}
    if prompt["kind"] == "gear":
        return {"gear": min(3, max(option["gear"] for option in prompt["options"]))}
    free = [option["move"] for option in prompt["options"] if not option["cost"]]
    near = [cell for lane in "PR" for cell in free if cell.startswith(lane)]
    return {"move": near[0]} if near else sensible_answer(prompt)


def test_the_pit_stop_question(client, stranger):
    host, guest = started(client, stranger(), laps=3, own_dice=True, rules={"forgiving": True})
    host.answer(retire=True)
    guest.look()
    while guest.prompt["kind"] != "pit":
        guest.answer(**towards_the_pits(guest.prompt))
    drop_and_answer(guest, "pit", {"pit": "short", "compound": "hard"})
    assert [event["car"] for event in events(guest, "pit")] == [1]
    assert guest.prompt["outcomes"] == {"leave": list(range(1, 11)), "wait": list(range(11, 21))}
