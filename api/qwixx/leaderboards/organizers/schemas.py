"""An organizer, in answers."""

from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.tournaments.schemas import layout_field


class OrganizerYearSchema(AnswerSchema):
    """A year in which the organizer has a public tournament or game."""

    year = fields.Integer(example=2026)
    layouts = fields.List(layout_field(), "Those of that year's public games, most played first.")


class SeriesNameSchema(AnswerSchema):
    id = fields.Id(kind="s")
    name = fields.Name(example="Club Year")


class OrganizerSchema(AnswerSchema):
    """What the public can see of an account."""

    id = fields.Id("The `account_id` of its tournaments and series.", "a")
    name = fields.Name(example="Dice Club")
    years = fields.List(fields.Nested(OrganizerYearSchema), "Latest first.")
    layouts = fields.List(layout_field(), "Those of all its public games, most played first.")
    series = fields.List(fields.Nested(SeriesNameSchema), "Its 200 newest public ones.")
