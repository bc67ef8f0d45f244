import re
import shlex

import ifaddr
import pytest

from qwixx.cli import addresses, serve
from tests.support.server import Server, bearer


def sign_in(server):
    """The headers of whoever opens the last link that the server printed."""
    token = re.findall(rf"{server.url}/desk#token=(\S+)", server.output)[-1]
    return bearer(server.http.post("/v1/sign-ins", json={"token": token}).json()["secret"])


def test_a_laptop_offers_a_way_in_until_it_has_a_key():
    with Server() as server:
        assert "keys create --role organizer" in server.output
        me = server.http.get("/v1/me", headers=sign_in(server)).json()
        assert me["account"]["role"] == "organizer"
        assert f'--name "{me["account"]["name"]}"' in server.output
        assert server.stop() == 0
        server.start()
        assert server.output.count("no key yet") == server.output.count("#token=") == 1


def test_the_command_for_a_key_can_be_pasted_from_a_folder_with_a_space(monkeypatch):
    program = "/home/ana/My Games/.venv/bin/qwixx"
    monkeypatch.setattr("sys.argv", [program, "serve"])
    monkeypatch.setenv("PATH", "")
    assert shlex.split(serve._program_name()) == [program]


def test_a_server_says_how_to_get_a_key_and_prints_no_secret(tmp_path):
    with Server("--demo", DATABASE_URL=f"sqlite:///{tmp_path}/hosted") as server:
        assert "keys create --role organizer" in server.output
        assert "token" not in server.output


def test_the_demo_is_loaded_once_into_a_file_of_its_own():
    with Server("--demo") as server:
        server.stop()
        server.start()
        (demo,) = server.http.get("/v1/tournaments").json()["items"]
        path = f"/v1/tournaments/{demo['id']}"
        assert server.output.count(f"{server.url}{path}/standings") == 2
        desk = sign_in(server)
        assert server.http.get(f"{path}/keys", headers=desk).is_success
        owner = server.http.get("/v1/me", headers=desk).json()["account"]["name"]
        assert f'keys create --demo --role organizer --name "{owner}"' in server.output
        assert not (server.folder / "data/qwixx.sqlite3").exists()


@pytest.mark.parametrize(
    ("listening", "own", "others"),
    [
        ("127.0.0.1", "127.0.0.1", []),
        ("::1", "[::1]", []),
        ("10.1.1.7", "10.1.1.7", ["10.1.1.7"]),
        ("0.0.0.0", "127.0.0.1", ["192.168.1.20", "10.1.1.7"]),
    ],
)
def test_phones_are_told_the_address_of_the_real_network(monkeypatch, listening, own, others):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.1.1.7"}
    cards |= {"eth1": "169.254.3.3", "wlan0": "192.168.1.20", "wlan1": ("fe80::1", 0, 3)}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.own_url(listening, 8000) == f"http://{own}:8000"
    assert addresses.network_urls(listening, 8000) == [f"http://{ip}:8000" for ip in others]
