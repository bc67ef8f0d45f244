"""The base of mechanisms whose cells differ from one player's sheet to the next."""

from collections.abc import Iterable, Iterator

from qwixx.rules.findings import Finding, Flaw, flaw
from qwixx.rules.mechanism import Mechanism
from qwixx.rules.printing import Setting
from qwixx.rules.rows import Marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import FinalSheet, Sheet


class Variants(Mechanism):
    """Its slot has the sheet's place among the variants, from 1. A sheet in play must name one."""

    slots = 1
    fields = ("variant",)

    def __init__(self, names: Iterable[str]) -> None:
        self.setting = Setting("variant", gettext_noop("Variant"), tuple(names))
        self._names = ("", *map(str, self.setting.options))

    def variant(self, marks: Marks) -> str:
        """The name of a sheet's variant, which is empty if it gave none."""
        return self._names[marks[self.slot]]

    def is_needed(self, sheet: FinalSheet, in_play: bool) -> bool:
        """Tell whether a sheet cannot be judged without its variant."""
        return in_play

    def flaws(self, sheet: FinalSheet, in_play: bool) -> Iterator[Flaw]:
        names = self.setting.options
        if sheet.variant not in names and (sheet.variant or self.is_needed(sheet, in_play)):
            detail = gettext_noop("Give the sheet's variant. The variants are %(names)s.")
            yield flaw("/variant", detail, names=list(names))

    def read(self, sheet: Sheet, marks: list[int]) -> Iterable[Finding]:
        marks[self.slot] = self._names.index(sheet.variant or "")
        return ()
