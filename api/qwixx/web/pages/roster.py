"""A tournament's entrants under their public names, and finding one of them by name."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from qwixx import names
from qwixx.accounts.model import PUBLIC
from qwixx.players import display_names
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament


class Listed(NamedTuple):
    """An entrant as a page names them. Only a namesake has a `number`, to tell them apart."""

    id: str
    name: str
    number: int | None


class Matches(NamedTuple):
    """Who was meant, in order of name. If they are not `sure`, their names are only similar."""

    players: list[Listed]
    sure: bool


class Roster:
    """Holds only public names, so that no search can tell anything about another."""

    def __init__(self, tournament: Tournament, field: Iterable[Entrant]) -> None:
        self.entrants = {entrant.player_id: entrant for entrant in field}
        self._names = {
            player_id: display_names.within(tournament, PUBLIC, entrant).name
            for player_id, entrant in self.entrants.items()
        }
        self._bearers = Counter(map(str.casefold, self._names.values()))

    def listed(self, player_id: str) -> Listed:
        name = self._names[player_id]
        is_shared = self._bearers[name.casefold()] > 1
        return Listed(player_id, name, self.entrants[player_id].number if is_shared else None)

    def search(self, text: str) -> Matches:
        """Find those in whose name each typed word starts a word, or else those with a like one."""
        typed = _words(text)
        words = {player_id: _words(name) for player_id, name in self._names.items()}
        found = [
            player_id
            for player_id, own in words.items()
            if typed and all(any(word.startswith(part) for word in own) for part in typed)
        ]
        sure = bool(found)
        if typed and not sure:
            known = {word for own in words.values() for word in own}
            longest = max(typed, key=len)
            like = {*get_close_matches(longest, known, cutoff=0.65)}
            like |= {word for word in known if longest in word}
            found = [player_id for player_id, own in words.items() if like.intersection(own)]
        return Matches([self.listed(each) for each in sorted(found, key=words.__getitem__)], sure)


def _words(name: str) -> list[str]:
    return names.search_key(name).replace("-", " ").replace("’", "'").split()
