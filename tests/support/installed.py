"""What shows that an installed copy has all of its files."""

from qwixx.languages import catalogs


def check_demo_is_served(server):
    (demo,) = server.http.get("/v1/tournaments").json()["items"]
    standings = server.http.get(f"/v1/tournaments/{demo['id']}/standings").json()["items"]
    assert len(standings) >= 16
    for path in ("/readyz", "/openapi.yaml", "/docs"):
        assert server.http.get(path).status_code == 200, path
    for catalog in catalogs.find(catalogs.BUNDLED):
        answer = server.http.get("/", headers={"Accept-Language": catalog.stem})
        assert answer.headers["Content-Language"] == catalog.stem
