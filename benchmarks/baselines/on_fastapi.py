"""A move and its verdict in pydantic models, behind an async FastAPI route."""

from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from qwixx import rules


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", from_attributes=True)


def _is_none(value: object) -> bool:
    return value is None


class Sheet(Model):
    player: str | None = Field(None, exclude_if=_is_none)
    rows: dict[str, list[StrictInt]] = {}
    penalties: StrictInt = 0
    locks: list[str] | None = Field(None, exclude_if=_is_none)


class Dice(Model):
    white: tuple[StrictInt, StrictInt]
    red: StrictInt | None = None
    yellow: StrictInt | None = None
    green: StrictInt | None = None
    blue: StrictInt | None = None


class Cross(Model):
    row: str
    number: StrictInt


class Move(Model):
    white: Cross | None = None
    color: Cross | None = None
    color_first: bool = False


class MoveRequest(Model):
    layout: Literal["classic", "mixx-a", "mixx-b", "big-points", "longo"] = "classic"
    rules: Literal["relaxed", "official"] = "relaxed"
    sheet: Sheet
    active: bool
    dice: Dice
    locked: list[str] = []
    move: Move


class Finding(Model):
    code: str
    message: str
    pointer: str
    details: dict[str, Any]


class RowScore(Model):
    crosses: int
    points: int


class Score(Model):
    rows: dict[str, RowScore]
    penalty_points: int
    total: int
    evidence: str


class MoveVerdict(Model):
    valid: bool
    layout: str
    rules: str
    violations: list[Finding]
    warnings: list[Finding]
    sheet: Sheet | None
    score: Score | None
    penalty: bool | None
    locked: list[str] | None
    game_over: bool | None
    forced: list[Cross] | None


app = FastAPI()


@app.post("/v1/moves/validate", response_model=MoveVerdict)
async def validate_move(body: MoveRequest) -> rules.MoveVerdict:
    return rules.validate_move(
        rules.Sheet(**vars(body.sheet)),
        rules.Dice(**vars(body.dice)),
        rules.Move(_cross(body.move.white), _cross(body.move.color), body.move.color_first),
        active=body.active,
        locked=body.locked,
        layout=rules.LAYOUTS[body.layout],
        rules=rules.RULE_SETS[body.rules],
    )


@app.get("/healthz")
async def health() -> None:
    return None


def _cross(cross: Cross | None) -> rules.Cross | None:
    return rules.Cross(cross.row, cross.number) if cross else None
