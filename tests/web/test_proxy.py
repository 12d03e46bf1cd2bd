import httpx

from tests.web.racing import set_up
from tools.local_server import LocalServer

PUBLIC = "https://race.example.org"
FORWARDED = {"Host": "race.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def test_behind_a_tls_proxy_cookies_are_secure_and_links_are_public(tmp_path):
    with (
        LocalServer(tmp_path, options=["--public-url", PUBLIC]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        assert "Secure" not in client.get("/").headers["set-cookie"]
        client.headers.update({**FORWARDED, "Origin": PUBLIC})
        client.cookies.clear()
        assert "; Secure" in client.get("/").headers["set-cookie"]
        client.headers["Authorization"] = f"Bearer {server.operator_token}"
        race = client.post("/api/races", json=set_up("Ada", "Bruno", online=True, open_seats=[1])).json()[
            "id"
        ]
        link = client.post(f"/api/races/{race}/invitation").json()["link"]
        assert link.startswith(f"{PUBLIC}/races/{race}/lobby#")
