"""Which scoring each stage has. Once a cut has ended a stage, its scoring no longer changes."""

from collections.abc import Sequence
from dataclasses import replace

from qwixx.database import Connection
from qwixx.tournaments.cuts import queries
from qwixx.tournaments.cuts.model import Cut, StageChange
from qwixx.tournaments.model import Tournament, TournamentSettings
from qwixx.tournaments.scoring import ScoringSettings


def scorings(tournament: TournamentSettings, cuts: Sequence[Cut]) -> list[ScoringSettings]:
    """List the scoring of each stage, from the opening rounds on."""
    opening = tournament.scoring_settings
    chosen = [opening, *(cut.scoring or opening.after_a_cut() for cut in cuts)]
    pinned = [*(cut.scoring_before for cut in cuts), None]
    return [pin or own for pin, own in zip(pinned, chosen, strict=True)]


def pin_finished(db: Connection, tournament: Tournament) -> None:
    """Fix the scoring of the stages that a cut has ended, before the tournament's is changed."""
    cuts = queries.cuts_of(db, tournament.id)
    for cut, scoring in zip(cuts, scorings(tournament, cuts), strict=False):
        queries.save_cut(db, tournament.id, replace(cut, scoring_before=scoring))


def changed(tournament: TournamentSettings, cut: Cut, change: StageChange) -> Cut:
    """Apply a change to the stage that this cut starts, or refuse it."""
    cut = replace(cut, ties=change.ties or cut.ties)
    if not change.scoring.values:
        return cut
    before = cut.scoring or tournament.scoring_settings.after_a_cut()
    # Tie-breaks are chosen to follow one leading metric, and another may be among them.
    if change.scoring.applied_to(before).scoring != before.scoring:
        before = replace(before, tie_breaks=None)
    after = change.scoring.applied_to(before)
    after.check()
    return replace(cut, scoring=after)
