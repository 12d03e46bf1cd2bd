"""Plays a race through the API, as a page does."""

from formulade.circuits.lookup import built_in


def mid_race(rival="club", **fields):
    """A record in which Ada leads on a clear straight, so that no roll can take her next choices away."""
    grid = built_in("monza").grid
    cars = [
        {"name": "Ada", "cell": grid[0].id, "gear": 2},
        {"name": "Bruno", "cell": grid[-1].id, "gear": 1, "driver": rival},
    ]
    return {"board": "monza", "laps": 1, "round": 2, "cars": cars, **fields}


def set_up(*names, **fields):
    seats = [{"name": name, "colour": "#e0262d"} for name in names]
    return {"circuit": "monza", "laps": 1, "seats": seats, **fields}


def flat_out(prompt):
    """The highest gear and the last move, which soon put a car out."""
    key = "gear" if prompt["kind"] == "gear" else "move"
    return {"ready": True} if prompt["kind"] == "ready" else {key: prompt["options"][-1][key]}


class Player:
    def __init__(self, client, made):
        assert made.status_code == 201, made.text
        self.client, self.id = client, made.json()["id"]
        self.path = f"/api/races/{self.id}"
        self.frames = []
        self.look()

    @classmethod
    def of_record(cls, client, record):
        return cls(client, client.post("/api/records", json=record))

    @classmethod
    def of_setup(cls, client, setup):
        return cls(client, client.post("/api/races", json=setup))

    def _take(self, response):
        assert response.status_code == 200, response.text
        self.update = response.json()
        self.prompt = self.update["prompt"]
        self.frames += self.update["frames"]

    def look(self):
        self._take(self.client.get(self.path, params={"seen": len(self.frames)}))

    def attempt(self, route, **body):
        return self.client.post(f"{self.path}/{route}", json={"seen": len(self.frames), **body})

    def send(self, route, **body):
        self._take(self.attempt(route, **body))

    def answer(self, **answer):
        self.send("answer", answer=answer)

    def move(self, option=0):
        self.answer(move=self.prompt["options"][option]["move"])

    def watch_to_the_end(self):
        while not self.update["over"]:
            assert self.prompt is None
            self.send("play-on")

    def stored(self):
        return self.client.get(self.path).json()

    def record(self):
        return self.client.get(f"{self.path}/record").json()

    def car(self, seat):
        return next(frame["cars"][str(seat)] for frame in reversed(self.frames) if str(seat) in frame["cars"])
