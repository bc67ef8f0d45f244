"""Imports: their options and their report."""

import re
from typing import Any

from marshmallow import ValidationError

from qwixx import decoding, limits
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema
from qwixx.rest.schemas.one_pass import Map
from qwixx.spreadsheets.imports.questions import SOMEONE_NEW
from qwixx.tournaments.appearances.schemas import CandidateSchema

CELLS = ("numbers", "counts", "points")
DATE_ORDERS = ("day-first", "month-first")
KINDS = ("results", "entrants")
# Room for a question's id, a player's id, and what separates them.
_ANSWER_LENGTH = 35


class _Answers(fields.Text):
    """Pairs of a question's id and its answer, which are read into a dictionary."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        pairs = super()._deserialize(value).split(",")
        if not all(re.fullmatch(f"[0-9a-f]+:{fields.ID_PATTERN}", pair) for pair in pairs):
            raise ValidationError(
                gettext(
                    "Must be pairs of a question's id and a player's id or %(new)s, as in "
                    "%(example)s, with commas between.",
                    new=SOMEONE_NEW,
                    example=f"3fa91c07be:{SOMEONE_NEW}",
                )
            )
        return dict(pair.split(":") for pair in pairs)


class _Encoding(fields.Text):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        try:
            return decoding.encoding_named(super()._deserialize(value))
        except decoding.EncodingError as error:
            raise ValidationError(str(error)) from None


class ImportQuery(QuerySchema):
    dry_run = fields.QueryBoolean("Checks everything and reports, but stores nothing.")
    kind = fields.Choice("What a spreadsheet holds. By default its header tells.", KINDS)
    cells = fields.Choice("What the color cells hold. By default it is worked out.", CELLS)
    date_order = fields.Choice(
        "How to read a date such as 05/01/2026. By default the file's other dates tell.",
        DATE_ORDERS,
    )
    encoding = _Encoding(
        "A text file's encoding, such as `mac-roman` or `windows-1250`. Without it UTF-8, UTF-16,"
        " UTF-32 and Windows-1252 are detected. A workbook needs none.",
        "utf-8",
        longest=40,
    )
    namesakes = fields.QueryBoolean("In an entrant list, a repeated name is another person.")
    meant = _Answers(
        "Answers to the `questions` of a dry run or a refusal: each one's `id`, a colon, and a"
        f" candidate's `id` or `{SOMEONE_NEW}`, with commas between.",
        f"3fa91c07be:p_7f2a9c04e1b85d36a0c4,b2d40e6a19:{SOMEONE_NEW}",
        longest=limits.IMPORT_QUESTIONS * _ANSWER_LENGTH,
    )
    first_round = fields.QueryInteger(
        "For those whom an entrant list adds. By default 1.", within=(1, limits.ROUNDS)
    )


class _Placed(AnswerSchema):
    row = fields.Integer("As a spreadsheet shows it, from 1.", 7, allow_none=True)
    worksheet = fields.Text("In a workbook.", "Round 1", allow_none=True)
    pointer = fields.Text("In a JSON file, by RFC 6901.", "/plays/3", allow_none=True)

    def get_attribute(self, found: Any, name: str, default: Any) -> Any:
        in_place = name in ("row", "column", "worksheet", "pointer")
        return getattr(found.place if in_place else found, name)


class FileNoteSchema(_Placed):
    """A problem or a warning, and its place in the file. Parts that do not apply are null."""

    column = fields.Text("Its letters.", "D", allow_none=True)
    code = fields.Text(
        "A finding's, a problem's, or one for files, which docs/files.md lists.",
        "claimed_score_mismatch",
    )
    message = fields.Text("A sentence for people.", "The total is given as 71, but it is 70.")


class NamesakeQuestionSchema(_Placed):
    """A row that may mean any of several players. Send the file again, and answer in `meant`."""

    id = fields.Text("The same whenever this file is sent.", "3fa91c07be")
    name = fields.Name("As the file spells it.")
    column = fields.Text("Its letters.", "C", allow_none=True)
    candidates = fields.List(fields.Nested(CandidateSchema), "None of them is entered yet.")


class IgnoredColumnSchema(_Placed):
    """A column that was not read, with the place of its heading."""

    column = fields.Text("Its letters.", "E")
    heading = fields.Text("Cut short if it is long. Null if it has none.", "Notes", allow_none=True)


class _Player:
    id = fields.Id("Null for a player whom a dry run would add.", allow_none=True)
    name = fields.Name()


class ImportedSeatSchema(_Player, AnswerSchema):
    total = fields.Integer("As the referee scores it.", 70)
    place = fields.Integer()


class ImportedTableSchema(_Placed):
    """A table of the file, with the place of its first row."""

    round = fields.Integer()
    table = fields.Integer(example=3)
    is_new = fields.Boolean("False if the tournament had it already.", True)
    layout = fields.Text("That it is judged on.", "classic")
    date = fields.Date("When a ladder's game was played. Null elsewhere.", allow_none=True)
    ruled = fields.Boolean("Whether it carries a ruling.")
    players = fields.List(fields.Prepared(ImportedSeatSchema))


class ImportedEntrantSchema(_Player, AnswerSchema):
    number = fields.Integer("The entrant's number.", 7)
    public_name = fields.Name("Null if the public sees the full name.", "Ana K.", allow_none=True)
    is_new = fields.Boolean("False if they were entered already.", True)
    is_new_player = fields.Boolean("Whether the organizer did not know them at all.", True)


class ImportReportSchema(AnswerSchema):
    """What an import did or, in a dry run, would do."""

    kind = fields.Choice("What the file was read as.", (*KINDS, "bgstats"))
    dry_run = fields.Boolean()
    stored = fields.Boolean("False in a dry run, and when nothing was new.", True)
    encoding = fields.Text(
        "What the text was read as, by Python's name, such as `ascii`, `utf-8` or `cp1252`."
        " Null for a workbook.",
        "utf-8",
        allow_none=True,
    )
    cells = fields.Choice(
        "How color cells were read. Null if there were none, or each row said.",
        CELLS,
        allow_none=True,
    )
    new_tables = fields.Integer()
    known_tables = fields.Integer("How many tables were there already.", 0)
    new_entrants = fields.Integer(example=2)
    known_entrants = fields.Integer("How many of the file's players were entered already.", 0)
    new_players = fields.List(
        fields.Name(), "Names that are new to the organizer. Check them for typos.", ["Ana"]
    )
    tables = fields.List(fields.Nested(ImportedTableSchema), "All the file's tables.")
    entrants = fields.List(fields.Prepared(ImportedEntrantSchema), "All the file's players.")
    warnings = fields.List(fields.Nested(FileNoteSchema), "What is worth a look.")
    questions = fields.List(
        fields.Nested(NamesakeQuestionSchema),
        f"Up to {limits.IMPORT_QUESTIONS} rows that make a new player, but may mean a known one.",
    )
    ignored_columns = fields.List(
        fields.Nested(IgnoredColumnSchema),
        f"The columns that were not read, up to {limits.IMPORT_PROBLEMS}.",
    )
    skipped_worksheets = fields.List(fields.Text(), "Those that hold something else.", ["Notes"])
    other_games = fields.Integer("In a BG Stats export, the plays that are not of Qwixx.", 0)
    left_out = Map(
        "PlaysLeftOut",
        fields.Integer(),
        "In a BG Stats export, how many Qwixx plays are left out, by reason: `ignored`, `teams`,"
        " `expansion`, `player_count`, `anonymous_player`, `missing_score`, `bot`,"
        " `unreadable_score`, `other_layout`, `repeated`. Each of these plays is named in"
        " `warnings`, with its reason as the `code`.",
        {"missing_score": 2},
    )
