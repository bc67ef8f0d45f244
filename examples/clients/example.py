"""Uses a client that openapi-python-client generated. Needs QWIXX_URL and an organizer's KEY."""

import io
import os
import uuid
from typing import TypeVar

from qwixx_client import AuthenticatedClient, Client, models
from qwixx_client.api.downloads import download_standings_csv, download_standings_xlsx
from qwixx_client.api.imports import import_file
from qwixx_client.api.judging import list_turn_options, mark_sheet, validate_move
from qwixx_client.api.results import post_result
from qwixx_client.api.standings import get_standings
from qwixx_client.api.tournaments import create_tournament
from qwixx_client.types import File

T = TypeVar("T")

public = Client(os.environ["QWIXX_URL"])
organizer = AuthenticatedClient(os.environ["QWIXX_URL"], os.environ["KEY"])


def accepted(answer: T | models.Problem | None) -> T:
    if answer is None or isinstance(answer, models.Problem):
        raise SystemExit(f"Refused: {answer}")
    return answer


# A move against the rules is a verdict, not an error.
move = models.MoveRequest(
    sheet=models.Sheet(rows=models.Rows.from_dict({"red": [2, 7]})),
    active=False,
    dice=models.Dice(white=[4, 1]),
    move=models.Move(white=models.Cross(row="red", number=5)),
)
verdict = accepted(validate_move.sync(client=public, body=move))
print("move:", *(violation.code for violation in verdict.violations))

roll = models.TurnOptionsRequest(sheets=[move.sheet, models.Sheet()], active=0, dice=move.dice)
options = accepted(list_turn_options.sync(client=public, body=roll))
print("white options:", *map(len, options.white_options or []))

tap = models.MarkRequest(sheet=models.Sheet(), cross=models.Cross(row="red", number=4))
marked = accepted(mark_sheet.sync(client=public, body=tap))
print("lost:", *(marked.lost["red"] if marked.lost else []))

settings = models.NewTournament(name="Spring Open")
event = accepted(create_tournament.sync(client=organizer, body=settings)).id

ana = models.ResultSheet(player="Ana", total=70)
table = models.NewResult(
    round_=1, table=1, sheets=[ana, models.ResultSheet(player="Ben", total=38)]
)
posted = post_result.sync(event, client=organizer, body=table, idempotency_key=str(uuid.uuid4()))
print("places:", *accepted(posted).places)

# A refusal is a value, and its code tells what else it holds.
ana.total = 71
refusal = post_result.sync(event, client=organizer, body=table)
if isinstance(refusal, models.Problem) and refusal.differences:
    print(f"{refusal.code}: {refusal.differences[0].pointer}")

file = File(io.BytesIO(b"round,table,player,total\n2,1,Ana,40\n2,1,Ben,55\n"))
print("imported:", accepted(import_file.sync(event, client=organizer, body=file)).new_tables)

standings = get_standings.sync(event, client=public)
if isinstance(standings, models.StandingPage):
    for row in standings.items:
        print(row.rank, row.player.name, row.total_score)

csv = accepted(download_standings_csv.sync(event, client=public))
workbook = accepted(download_standings_xlsx.sync(event, client=public))
print("files:", len(csv.splitlines()), "lines,", workbook.payload.read(2).decode())
