"""Every route of the API, in the order in which openapi.yaml lists them."""

from qwixx.accounts.audit.routes import routes as audit
from qwixx.accounts.routes import routes as accounts
from qwixx.archives.routes import routes as archives
from qwixx.judging.layouts.routes import routes as layouts
from qwixx.judging.routes import routes as judging
from qwixx.leaderboards.careers.routes import routes as careers
from qwixx.leaderboards.organizers.routes import routes as organizers
from qwixx.leaderboards.qualifiers.routes import routes as qualifiers
from qwixx.leaderboards.routes import routes as leaderboards
from qwixx.leaderboards.series.routes import routes as series
from qwixx.players.routes import routes as players
from qwixx.privacy.roster.routes import routes as roster
from qwixx.privacy.routes import routes as privacy
from qwixx.spreadsheets.downloads.routes import routes as downloads
from qwixx.spreadsheets.imports.routes import routes as imports
from qwixx.tournaments.adjustments.routes import routes as adjustments
from qwixx.tournaments.cuts.routes import routes as cuts
from qwixx.tournaments.discarding.routes import routes as discarding
from qwixx.tournaments.entrants.routes import routes as entrants
from qwixx.tournaments.results.routes import routes as results
from qwixx.tournaments.rounds.routes import routes as rounds
from qwixx.tournaments.routes import routes as tournaments
from qwixx.tournaments.scorekeepers.routes import routes as scorekeepers
from qwixx.tournaments.seating.routes import routes as seating
from qwixx.tournaments.standings.routes import routes as standings
from qwixx.tournaments.unfinished.routes import routes as unfinished
from qwixx.web.health import routes as health

RESOURCES = (
    judging,
    layouts,
    tournaments,
    discarding,
    audit,
    entrants,
    rounds,
    seating,
    results,
    standings,
    adjustments,
    cuts,
    unfinished,
    imports,
    downloads,
    archives,
    leaderboards,
    organizers,
    players,
    careers,
    privacy,
    roster,
    series,
    qualifiers,
    accounts,
    scorekeepers,
    health,
)
