"""Serves one baseline. It takes the arguments of `qwixx serve`, to be started in the same way."""

import click
import uvicorn

from benchmarks.baselines import on_fastapi, on_flask
from qwixx.config import Settings
from qwixx.web import server

_FLASK = {"bare": on_flask.bare, "marshmallow": on_flask.with_marshmallow}


@click.group()
def main() -> None:
    """Run a baseline."""


@main.command()
@click.option("--port", type=int, required=True)
@click.argument("name", type=click.Choice([*_FLASK, "fastapi"]))
def serve(port: int, name: str) -> None:
    if name in _FLASK:
        server.run(Settings.from_environment(), "127.0.0.1", port, 1, _FLASK[name])
    else:
        uvicorn.run(on_fastapi.app, port=port, loop="uvloop", http="httptools", access_log=False)


if __name__ == "__main__":
    main()
