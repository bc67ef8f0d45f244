"""Taking one player's names out of text and JSON, and leaving other people's names in."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from qwixx import limits, names
from qwixx.players.model import ERASED_NAME

_NAME_MEMBERS = {"name", "public_name", "key_name", "player", "players", "new_players"}
# The JSON members that hold free text. The rest hold codes, which must survive erasing a player
# who is called, say, Red.
_FREE_TEXT_MEMBERS = {
    *_NAME_MEMBERS,
    *("reason", "ruling", "detail", "message", "worksheet", "skipped_worksheets"),
}
_SHORT_PLACEHOLDER = "…"
# A letter or digit that continues a word. Scripts that put no spaces around a name are left out.
_WORDLIKE = "[^\\W_\u0e00-\u0eff\u2e80-\ud7ff]"

# Groups of players that a text is about, from the closest to the widest.
PlayerScopes = Sequence[Collection[str]]


class Redactor:
    """Replaces one player's names, `own`, by the placeholder.

    `others` has the names, by player, of everyone who might be mistaken for the erased one.
    """

    def __init__(
        self, ids: Collection[str], own: Iterable[str], others: Mapping[str, Iterable[str]]
    ) -> None:
        own = set(own)
        self._ids = set(ids)
        self._own = {names.search_key(name) for name in own}
        self._others = {id_: {names.search_key(n) for n in each} for id_, each in others.items()}
        self._names_of_others_only = set().union(*self._others.values()) - self._own
        every = own.union(*others.values())
        spellings = every.union(*({names.match_key(n), names.search_key(n)} for n in every))
        # Longest first, so that Ana Maria is not taken for Ana.
        choices = "|".join(
            r"\s+".join(map(re.escape, spelling.split()))
            for spelling in sorted(filter(str.strip, spellings), key=len, reverse=True)
        )
        self._name = re.compile(f"(?<!{_WORDLIKE})(?:{choices})(?!{_WORDLIKE})", re.IGNORECASE)

    def redact(self, value: Any, concerned: PlayerScopes, member: str = "") -> Any:
        """Return a copy of a JSON value without the names. `member` is the key that holds it."""
        if isinstance(value, dict):
            return self._object(value, concerned)
        if isinstance(value, list):
            return [self.redact(item, concerned, member) for item in value]
        if isinstance(value, str) and member in _FREE_TEXT_MEMBERS:
            limit = limits.NAME_LENGTH if member in _NAME_MEMBERS else limits.REASON_LENGTH
            return self._text_within(max(limit, len(value)), value, concerned)
        return value

    def _object(self, value: dict[str, Any], concerned: PlayerScopes) -> dict[str, Any]:
        concerned = [set(_strings(value)), *concerned]
        clean = {member: self.redact(inner, concerned, member) for member, inner in value.items()}
        # Beside an id, there is no doubt whose name it is.
        whose = value.get("player_id") or value.get("id")
        if isinstance(whose, str) and whose.startswith("p_"):
            for member in ("name", "player", "public_name"):
                if isinstance(value.get(member), str):
                    clean[member] = self._name_beside_id(whose, value[member])
        # Restored audit entries can have these members in any shape.
        ids, listed = value.get("player_ids"), value.get("players")
        if isinstance(ids, list) and isinstance(listed, list):
            for seat, (player_id, name) in enumerate(zip(ids, listed, strict=False)):
                if isinstance(player_id, str) and isinstance(name, str):
                    clean["players"][seat] = self._name_beside_id(player_id, name)
        return clean

    def _name_beside_id(self, player_id: str, name: str) -> str:
        return ERASED_NAME if player_id in self._ids else name

    def _text_within(self, limit: int, text: str, concerned: PlayerScopes) -> str:
        """Replace the names, by a shorter placeholder if the usual one would break the limit.

        An archive with longer text would not restore, and cutting it off would lose other words.
        """
        clean = self._text(text, concerned, ERASED_NAME)
        if len(clean) <= limit:
            return clean
        # Normalizing lengthens a few rare letters, so even this may be too long.
        return self._text(text, concerned, _SHORT_PLACEHOLDER)[:limit]

    def _text(self, text: str, concerned: PlayerScopes, placeholder: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            key = names.search_key(found[0])
            is_other = key in self._names_of_others_only or self._is_namesake(key, concerned)
            return found[0] if is_other else placeholder

        composed = unicodedata.normalize("NFC", text)
        clean = self._name.sub(replacement, composed)
        return text if clean == composed else clean

    def _is_namesake(self, key: str, concerned: PlayerScopes) -> bool:
        """Tell whether a name means another player, who is closer to the text than the erased one.

        In doubt the answer is no, so that the name is erased.
        """
        for group in concerned:
            if not self._ids.isdisjoint(group):
                return False
            if any(key in self._others.get(player_id, ()) for player_id in group):
                return True
        return False


def _strings(value: Any) -> Iterable[str]:
    """Yield every string in a JSON value, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
