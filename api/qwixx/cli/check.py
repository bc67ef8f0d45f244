"""`qwixx check`: the referee for one file, with no server and no database."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple, TypeVar

import click
import orjson

from qwixx import decoding, jsontext, limits
from qwixx.cli.encoding_option import encoding_option
from qwixx.cli.verdict_text import describe, printable
from qwixx.judging.schemas import outcomes, requests
from qwixx.judging.schemas.verdicts import VerdictSchema
from qwixx.problems import Fault, InvalidRequest, Problem, TooLarge, Unparsable, field_path
from qwixx.rules import (
    LAYOUTS,
    RULE_SETS,
    Finding,
    Repair,
    TableVerdict,
    Verdict,
    replay,
    score_sheet,
)

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2

Remark = TypeVar("Remark", Finding, Repair)


class _Kind(NamedTuple):
    request: type[requests.JudgingRequestSchema]
    referee: Callable[..., Verdict]
    answer: type[VerdictSchema]


# By the field that holds the thing to judge. A game is first, as it may come with sheets.
_KINDS = {
    "game": _Kind(requests.GameRequestSchema, replay, outcomes.GameVerdictSchema),
    "sheets": _Kind(
        requests.TableRequestSchema, requests.adjudicate_as_asked, outcomes.TableVerdictSchema
    ),
    "sheet": _Kind(requests.SheetRequestSchema, score_sheet, outcomes.SheetVerdictSchema),
}


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS)),
    help="The layout. By default the one that the file names, or classic.",
)
@click.option(
    "--rules",
    type=click.Choice(list(RULE_SETS)),
    help="The rule set. By default the one that the file names, or relaxed.",
)
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print the answer as the API gives it.")
def check(file: BinaryIO, encoding: str | None, as_json: bool, **choices: str | None) -> None:
    """Judge a JSON sheet, table or game offline.

    FILE holds a sheet, a list of a table's final sheets, a game, or a whole request as the API
    takes it. With - it is read from standard input.

    Exits with 0 if it is legal, 1 if it is illegal and 2 if it cannot be read.
    """
    try:
        request, wrapper = _as_request(_read(file, encoding))
        request |= {name: choice for name, choice in choices.items() if choice}
        kind = next(kind for name, kind in _KINDS.items() if name in request)
        arguments, verdict = _judge(kind, request, wrapper)
    except Problem as problem:
        _refuse(problem, as_json)
        sys.exit(UNREADABLE)
    if as_json:
        _print_json(kind.answer().dump(verdict))
    else:
        click.echo("\n".join(printable(line, sys.stdout) for line in describe(arguments, verdict)))
    sys.exit(LEGAL if verdict.valid else ILLEGAL)


def _read(file: BinaryIO, encoding: str | None) -> Any:
    try:
        content = file.read(limits.IMPORT_BYTES + 1)
    except OSError as error:
        raise Unparsable(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > limits.IMPORT_BYTES:
        raise TooLarge(f"The file is larger than {limits.IMPORT_BYTES:,} bytes.")
    try:
        return jsontext.loads(decoding.decode(content, encoding).text.encode())
    except (decoding.EncodingError, jsontext.JsonError) as error:
        raise Unparsable(str(error)) from None


def _as_request(document: Any) -> tuple[dict[str, Any], str]:
    """The request that a document stands for, and the pointer to a bare document within it."""
    if isinstance(document, list):
        return {"sheets": document}, "/sheets"
    if not isinstance(document, dict):
        raise InvalidRequest.at((), "Must be a sheet, a list of sheets or a game.")
    if document.keys() & _KINDS:
        return document, ""
    choices = {name: document.pop(name) for name in ("layout", "rules") if name in document}
    name = "game" if document.keys() & {"turns", "players"} else "sheet"
    return {name: document, **choices}, f"/{name}"


def _judge(kind: _Kind, request: dict[str, Any], wrapper: str) -> tuple[dict[str, Any], Verdict]:
    """The loaded request and its verdict. Every pointer leads into the file as it was written."""
    try:
        arguments = kind.request().read(request)
        verdict = requests.judge(kind.referee, arguments)
    except InvalidRequest as problem:
        outer = field_path(wrapper)
        faults = [
            Fault(each.field[len(outer) :], each.detail) if each.field[:1] == outer else each
            for each in problem.faults
        ]
        raise InvalidRequest(faults) from None

    def in_file(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
        return tuple(each._replace(pointer=each.pointer.removeprefix(wrapper)) for each in remarks)

    if isinstance(verdict, TableVerdict):
        verdict = replace(verdict, repairs=in_file(verdict.repairs))
    return arguments, replace(
        verdict, violations=in_file(verdict.violations), warnings=in_file(verdict.warnings)
    )


def _refuse(problem: Problem, as_json: bool) -> None:
    if as_json:
        _print_json(problem.document())
        return
    errors = problem.document().get("errors") or [{"pointer": "", "detail": problem.detail}]
    for error in errors:
        place = f"{error['pointer']}: " if error["pointer"] else ""
        click.echo(printable(f"Error: {place}{error['detail']}", sys.stderr), err=True)


def _print_json(value: Any) -> None:
    click.echo(orjson.dumps(value, option=orjson.OPT_INDENT_2))
