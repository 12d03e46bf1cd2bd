import re
from pathlib import Path

import httpx
import pytest

from formulade.workers.pool import LONG_JOBS, SHORT_JOBS, SOLVERS
from tests.web.racing import set_up
from tests.web.servers import QuickServer

PUBLIC = "https://race.example.org"
FORWARDED = {"Host": "race.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def test_the_manuals_proxy_outwaits_the_last_job_of_a_full_queue():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    patience = int(re.search(r"proxy_read_timeout (\d+)s;", manual)[1])
    for lane in (SOLVERS, LONG_JOBS, SHORT_JOBS):
        assert patience > (1 + lane.queue / lane.size) * lane.seconds


@pytest.mark.slow
def test_behind_a_tls_proxy_cookies_are_secure_and_links_are_public(tmp_path):
    with (
        QuickServer(tmp_path, ["--public-url", PUBLIC]) as server,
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
