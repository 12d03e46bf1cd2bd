"""A race on cardboard, through its routes."""

from formulade.play.rivals import COLOURS


class CardboardNight:
    def __init__(self, host, made=None, **options):
        seats = [{"name": name, "colour": COLOURS[n]} for n, name in enumerate(("Bruno", "Cleo", "Dino"))]
        made = made or host.post("/api/cardboard", json={"seats": seats, "grid": "given", **options})
        assert made.status_code == 201, made.text
        self.host, self.id = host, made.json()["id"]
        self.path = f"/api/cardboard/{self.id}"
        self.invitation = host.post(f"{self.path}/invitation").json()["link"].partition("#")[2]

    def view(self, by=None):
        return (by or self.host).get(self.path).json()

    def join(self, by, seat):
        return by.post(f"{self.path}/join", json={"seat": seat, "invitation": self.invitation})

    def send(self, kind, by=None, seen=None, **fields):
        body = {"seen": self.view()["seen"] if seen is None else seen, "action": {"type": kind, **fields}}
        return (by or self.host).post(f"{self.path}/actions", json=body)

    def do(self, kind, by=None, **fields):
        reply = self.send(kind, by, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def play(self, turns):
        """Clean starts, and then 1 in 1st."""
        for _ in range(turns):
            asked = self.view()["awaited"]
            if asked["purpose"] == "start":
                self.do("roll", seat=asked["seat"], purpose="start", value=10)
            self.do("gear", seat=asked["seat"], gear=1)
            self.do("roll", seat=asked["seat"], purpose="gear", value=1)
