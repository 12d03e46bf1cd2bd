"""What a time trial's result says of the driver's best."""

from playwright.sync_api import expect

from benchmarks.clicks import sensible_answer


def finish(page, race):
    """The lap's score and time, or None if the car went out."""
    path, frames, answer = f"/api/races/{race}", [], {"ready": True}
    frames += page.request.get(path).json()["frames"]
    while answer:
        update = page.request.post(f"{path}/answer", data={"seen": len(frames), "answer": answer}).json()
        frames += update["frames"]
        answer = update["prompt"] and sensible_answer(update["prompt"])
    timing = next(frame["cars"]["0"]["timing"] for frame in reversed(frames) if "0" in frame["cars"])
    return None if timing["out"] else (timing["score"], timing["milliseconds"])


def test_a_lap_is_held_against_a_best_that_was_set_after_it_began(screen):
    page, trial = screen.page, {"circuit": "monza", "name": "Ada"}
    page.goto("/time-trial")
    begun, laps = [page.request.post("/api/time-trials", data=trial).json()["id"] for _ in range(12)], []
    while len(laps) < 2:
        if time := finish(page, race := begun.pop()):
            laps.append((time, race))
    (best_time, best), (_, slower) = sorted(laps, key=lambda lap: lap[0])
    page.goto(f"/races/{slower}")
    expect(page.locator(".verdict")).to_contain_text(f"Your best stays {best_time[0]}")
    page.goto(f"/races/{best}")
    expect(page.locator(".verdict")).to_contain_text("A personal best!")
