"""The problem document, as openapi.yaml describes it."""

from qwixx.judging.schemas.verdicts import FindingSchema, RepairSchema
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.spreadsheets.imports.schemas import FileNoteSchema, NamesakeQuestionSchema
from qwixx.tournaments.appearances.schemas import CandidateSchema
from qwixx.tournaments.results.schemas import DifferenceSchema, ResultSchema


def _list_of(item: type[AnswerSchema], description: str) -> fields.List:
    return fields.List(fields.Nested(item), description, optional=True)


class FaultSchema(AnswerSchema):
    """One thing that is wrong with a request."""

    pointer = fields.Text("RFC 6901 pointer into the body; empty for all of it, or a parameter.")
    detail = fields.Text("What is wrong there.")
    parameter = fields.Text("The query parameter or header at fault.", optional=True)


class MissingResultsSchema(AnswerSchema):
    """A round that lacks results."""

    round = fields.Integer()
    tables = fields.List(fields.Integer(), "Those that are not in, if the round is seated.")


class ProblemSchema(AnswerSchema):
    """An RFC 9457 problem. Some codes add members, which their explanations name."""

    type = fields.Text("Always `about:blank`: tell problems apart by `code`.")
    title = fields.Text("The phrase of the HTTP status.")
    status = fields.Integer("The HTTP status.", 422)
    code = fields.Text("A stable name for the cause. Each response lists those it may carry.")
    detail = fields.Text("The cause, in a sentence for people.")
    errors = _list_of(FaultSchema, "With `invalid_request`.")
    violations = _list_of(FindingSchema, "With `illegal_result`.")
    repairs = _list_of(RepairSchema, "With `illegal_result`: as when a table is adjudicated.")
    pointer = fields.Text("To the player in the request whom it concerns.", optional=True)
    suggestions = _list_of(CandidateSchema, "With `unknown_player`.")
    candidates = _list_of(CandidateSchema, "With `ambiguous_player`.")
    player_id = fields.Id("With `already_entered`.", optional=True)
    seated = _list_of(PlayerNameSchema, "With `not_as_seated`.")
    table = fields.Integer("With `already_played`.", optional=True)
    differences = _list_of(DifferenceSchema, "With `result_conflict`.")
    current = fields.Nested(ResultSchema, "With `result_conflict`.", optional=True)
    dispute_id = fields.Id("With `result_conflict`.", "d", optional=True)
    result_id = fields.Id("With `table_taken`.", "r", optional=True)
    problems = _list_of(FileNoteSchema, "With `import_refused`, or a file that cannot be read.")
    kind = fields.Text("With `import_refused`: what the file was read as.", optional=True)
    questions = _list_of(NamesakeQuestionSchema, "With `import_refused`: as in an import's report.")
    tournament_id = fields.Id("With `archive_conflict`.", "t", optional=True)
    missing = _list_of(MissingResultsSchema, "With `results_missing`.")
    players = _list_of(PlayerNameSchema, "With `roll_off_needed`.")
