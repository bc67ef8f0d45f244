import pytest
from click.testing import CliRunner

from qwixx.cli import main
from qwixx.config import READERS


@pytest.fixture
def qwixx(tmp_path):
    """Runs the command in this process, on a laptop whose data folder is `tmp_path`."""

    def run(*arguments, **settings):
        environment = dict.fromkeys(READERS) | {"QWIXX_DATA_DIR": str(tmp_path)} | settings
        return CliRunner(env=environment, catch_exceptions=False).invoke(main, arguments)

    return run
