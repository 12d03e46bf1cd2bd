import pytest

from formulade.web.startup.app import make_app
from formulade.web.startup.network import best_first
from formulade.web.startup.settings import Settings
from tests.web.client import AppClient
from tests.web.online import in_the_lobby


def test_the_home_network_is_offered_before_a_virtual_one():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth1", "169.254.3.4"), ("wlan0", "10.0.0.7")]
    assert best_first(found) == ["10.0.0.7", "172.17.0.1"]


@pytest.mark.parametrize(
    "virtual",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.10.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.16.1"),
        ("TAP-Windows Adapter V9", "10.0.0.6"),
        ("bridge100", "192.168.64.1"),
        ("vnic0", "10.211.55.2"),
        ("Some other emulator", "192.168.57.1"),
    ],
)
def test_and_so_it_is_on_windows_and_macos(virtual):
    for real in [("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.86.24"), ("en0", "10.9.0.7")]:
        assert best_first([virtual, real])[0] == real[1]


def test_an_invitation_made_on_loopback_has_the_shared_address(database):
    app = make_app(database, Settings(loopback_only=False, address="http://192.168.1.9:8420"))
    client = AppClient(app, base_url="http://127.0.0.1:8420")
    host, _ = in_the_lobby(client)
    assert client.post(f"{host.path}/invitation").json()["link"].startswith("http://192.168.1.9:8420/races/")


def test_behind_a_proxy_the_server_answers_to_its_public_name_and_no_other(database):
    app = make_app(database, Settings(address="https://race.example.org"))
    home = AppClient(app, base_url="https://race.example.org").get("/")
    assert (home.status_code, "; Secure" in home.headers["set-cookie"]) == (200, True)
    assert AppClient(app, base_url="https://other.example.org").get("/").status_code == 403
