"""The metadata, column types and ids that all tables share."""

import datetime as dt
import secrets
from fractions import Fraction
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# Text that sorts by code point on both databases, whatever the server's locale.
KeyText = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JsonColumn = sa.JSON(none_as_null=True)
# SQLite numbers rows by itself only in a column that is spelled INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class UtcTimestamp(sa.TypeDecorator[dt.datetime]):
    """A timestamp that is written and read as UTC, also on SQLite, which keeps no zone."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, _: Any) -> dt.datetime | None:
        return value.astimezone(dt.UTC) if value else None

    def process_result_value(self, value: dt.datetime | None, _: Any) -> dt.datetime | None:
        return value.replace(tzinfo=value.tzinfo or dt.UTC).astimezone(dt.UTC) if value else None


class FractionText(sa.TypeDecorator[Fraction]):
    """A fraction as text, because SQLite would keep a NUMERIC as a float."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Fraction | None, _: Any) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, _: Any) -> Fraction | None:
        return None if value is None else Fraction(value)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.randbits(80):020x}"


def column(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, **{"nullable": False, **options})


def id_column(kind: str) -> sa.Column[Any]:
    return column("id", KeyText, primary_key=True, default=lambda: new_id(kind))


def reference(name: str, table: str, **options: Any) -> sa.Column[Any]:
    return column(name, KeyText, sa.ForeignKey(f"{table}.id"), **options)


def created_at() -> sa.Column[Any]:
    return column("created_at", UtcTimestamp, default=now)


def author() -> tuple[sa.Column[Any], ...]:
    """Make the columns for who made a row and when. `key_id` is null for the command line."""
    return (
        reference("account_id", "accounts"),
        reference("key_id", "keys", nullable=True),
        created_at(),
    )


def entrant_reference(name: str = "player_id", **options: Any) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["tournament_id", name], ["entrants.tournament_id", "entrants.player_id"], **options
    )
