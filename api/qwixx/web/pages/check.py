"""The page on which anyone checks a sheet. It needs no database."""

from flask import render_template

from qwixx.rules import LAYOUTS, RULE_SETS


def check() -> str:
    return render_template("check.html", layouts=LAYOUTS.values(), rule_sets=RULE_SETS.values())
