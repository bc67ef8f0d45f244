import re

from qwixx import limits
from tests.support.docs import ROOT

UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20}


def test_the_docs_state_every_limit_as_it_is():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|", page)
    stated = {name: int(figure.replace(",", "")) * UNITS[unit] for figure, unit, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
