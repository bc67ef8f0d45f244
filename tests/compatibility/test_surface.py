"""Commands, settings and `qwixx.rules` keep what each release offered."""

import json

import click
import pytest

from tests.support.releases import RELEASES, surface


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_that_a_release_offered_is_broken(release):
    offered = json.loads((release / "surface.json").read_bytes())
    assert surface.breaks(offered, surface.current()) == []


def test_a_name_or_a_setting_that_is_gone_is_caught():
    now = surface.current()
    before = now | {"qwixx.rules.roll": surface.entry([]), "settings": surface.entry(["QWIXX_X"])}
    assert surface.breaks(before, now) == ["qwixx.rules.roll is gone", "settings lost QWIXX_X"]


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda sheet, dice, *, active=True, more=None: 0, None),
        (lambda sheet, dice=None, active=True: 0, None),
        (lambda sheet, dice: 0, "f lost keyword active"),
        (lambda dice, sheet, *, active=True: 0, "f lost argument 0: sheet"),
        (lambda sheet, *, dice, active=True: 0, "f lost argument 1: dice"),
        (lambda sheet, dice, *, active=False: 0, "f lost default active=True"),
        (lambda sheet, dice, move, *, active=True: 0, "f now needs move"),
    ],
)
def test_a_function_may_only_gain_optional_parameters(changed, broken):
    before = surface.of_python(lambda sheet, dice, *, active=True: 0)
    found = surface.breaks({"f": before}, {"f": surface.of_python(changed)})
    assert broken in found if broken else found == []


def test_a_command_may_only_gain_optional_flags():
    def command(*options):
        return dict(surface.of_command("c", click.Command("c", params=list(options))))

    def role(*choices, **options):
        return click.Option(["--role"], type=click.Choice(choices), **options)

    before = command(role("admin"))
    assert surface.breaks(before, command(role("admin", "guest"), click.Option(["-q"]))) == []
    assert surface.breaks(before, command(role("guest"))) == ["c lost --role admin"]
    assert surface.breaks(before, command(role("admin", required=True))) == ["c now needs --role"]
    assert "c lost --role VALUE" in surface.breaks(before, command())
