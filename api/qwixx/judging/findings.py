"""What the service adds to the findings of the rules, and how it refuses malformed play."""

from qwixx.problems import Fault, InvalidRequest, field_path
from qwixx.rules import MalformedError

# Warnings that only a stored result can get.
NOT_CHECKED = "not_checked"
CUT_CHANGED = "cut_changed"
_MOST_FLAWS = 50


def invalid_request(error: MalformedError) -> InvalidRequest:
    """Refuse input that the rules cannot judge, such as a row that the layout lacks."""
    flaws = error.errors[:_MOST_FLAWS]
    return InvalidRequest([Fault(field_path(pointer), detail) for pointer, detail in flaws])
