"""The deployment that the manual describes, on loopback. scripts/check-cluster runs this."""

import ssl
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import psycopg

from tests.support.docs import ROOT, blocks
from tests.support.postgres import Cluster, free_port
from tests.support.server import Server, eventually, listens
from tests.support.traffic import Event, judges

RESULTS_A_PHASE = 200


@contextmanager
def running(*command, port, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            eventually(lambda: listens(port))
            yield
        finally:
            process.terminate()


@contextmanager
def pgbouncer(primary):
    """Its URL. It has fewer connections than its clients, so they really do share them."""
    port = free_port()
    (primary.folder / "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={primary.port} user=qwixx\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
    )
    options = {"cwd": primary.folder, "user": primary.user}
    with running("pgbouncer", "--quiet", "pgbouncer.ini", port=port, **options):
        yield f"postgresql://qwixx@127.0.0.1:{port}/postgres"


@contextmanager
def nginx(folder, first, second):
    """A client of the manual's own configuration, in which only addresses and paths differ."""
    port = free_port()
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out fullchain.pem"
    subject = "-subj /CN=qwixx -addext subjectAltName=IP:127.0.0.1"
    command = f"openssl {certificate} {subject}".split()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (site,) = blocks(ROOT / "docs/deployment.md", "nginx")
    for theirs, ours in {
        "10.0.0.11:8000": f"127.0.0.1:{first.port}",
        "10.0.0.12:8000": f"127.0.0.1:{second.port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/qwixx": str(folder),
    }.items():
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f" http {{ access_log off; {temporary} {site} }}"
    )
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    with (
        running("nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log", port=port),
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}", verify=trust, timeout=30, trust_env=False
        ) as http,
    ):
        yield http


def results_posted_to(server):
    return server.output.count('/results","status":201')


def test_an_instance_is_killed_under_load_and_nothing_is_lost_or_doubled(tmp_path):
    with ExitStack() as parts:
        primary = parts.enter_context(Cluster(durable=True))
        replica = parts.enter_context(Cluster(replica_of=primary))
        settings = {
            "DATABASE_URL": parts.enter_context(pgbouncer(primary)),
            "DATABASE_READ_URL": replica.url,
            "QWIXX_TRUSTED_PROXIES": "127.0.0.1",
        }
        first, second = instances = [parts.push(Server(**settings)) for _ in range(2)]
        for instance in instances:
            instance.start(wait=False)
        for instance in instances:
            instance.wait_until_serving()
        http = parts.enter_context(nginx(tmp_path, first, second))
        event = Event(http, first.key())

        def read_back(answer):
            assert http.get(answer.headers["Location"], headers=event.headers).status_code == 200

        with event.posting(scorekeepers=8, then=read_back):
            eventually(lambda: len(event.acknowledged) >= RESULTS_A_PHASE, 120)
            first.kill()
            eventually(lambda: len(event.acknowledged) >= 2 * RESULTS_A_PHASE, 120)
        event.check_nothing_is_lost_or_doubled()
        assert all(map(results_posted_to, instances))

        def public_standings():
            return http.get(f"{event.path}/standings").json()["items"]

        final = http.get(f"{event.path}/standings", headers=event.headers).json()["items"]
        ids = [row["player"]["id"] for row in final]
        eventually(lambda: [row["player"]["id"] for row in public_standings()] == ids)
        with psycopg.connect(replica.url) as db:
            readers = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'qwixx'"
            assert db.execute(readers).fetchone()[0]

        # PgBouncer goes on greeting new connections, so this hang is the harder one to notice.
        with primary.frozen():
            assert event.post(2400).status_code == 503
            assert judges(http)
            assert public_standings()
        eventually(lambda: http.get("/readyz").is_success)
        event.check_nothing_is_lost_or_doubled()
        print(
            f"\n{len(event.acknowledged)} results, each stored once, in {event.attempts} attempts."
            f" The killed instance logged {results_posted_to(first)} of them."
        )
