"""Accounts and keys."""

from typing import Any

from qwixx.accounts.model import ROLES, TOURNAMENT_ROLES, IssuedKey
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery

EXPIRY_RULE = "A key expires no later than the key that made it."


class NewAccountSchema(RequestSchema):
    name = fields.Name("Unique among the accounts.", "Aarhus Dice Club", required=True)
    role = fields.Choice("An admin acts for every account.", ROLES, load_default="organizer")


class AccountSchema(AnswerSchema):
    """An organizer, who owns tournaments and players, or an admin."""

    id = fields.Id(kind="a")
    name = fields.Name(example="Aarhus Dice Club")
    role = fields.Choice("An admin acts for every account.", ROLES)
    created_at = fields.Timestamp()


class NewKeySchema(RequestSchema):
    name = fields.Name("What the key is for. Histories show it.", "Club laptop", required=True)
    account_id = fields.Id("For admins: whose key it is. By default the caller's own.", "a")
    expires_at = fields.Timestamp(f"By default the key works until it is revoked. {EXPIRY_RULE}")


class KeyQuery(PageQuery):
    account_id = fields.Id("For admins: whose keys to list. By default the caller's own.", "a")


class KeySchema(AnswerSchema):
    id = fields.Id(kind="k")
    name = fields.Name(example="Club laptop")
    role = fields.Choice("What the key may do.", (*ROLES, *TOURNAMENT_ROLES))
    account_id = fields.Id(kind="a")
    tournament_id = fields.Id(
        "The one tournament of a scorekeeper or director.", "t", allow_none=True
    )
    expires_at = fields.Timestamp(allow_none=True)
    revoked_at = fields.Timestamp(allow_none=True)
    created_at = fields.Timestamp()


class IssuedKeySchema(KeySchema):
    """A new key. Only its hash is stored, so the secret cannot be shown again."""

    secret = fields.Text("Send it as `Authorization: Bearer SECRET`.", "qwx_5b0c…e91f")

    def get_attribute(self, issued: IssuedKey, name: str, default: Any) -> Any:
        return getattr(issued if name == "secret" else issued.key, name)


class NewSignInLinkSchema(RequestSchema):
    name = fields.Name("Who it is for. Histories show it.", "Maria", required=True)


class SignInLinkSchema(AnswerSchema):
    secret = fields.Text(
        "The link is `/desk#token=` followed by this. It cannot be shown again.",
        "pQ4x0vLkZ8mT2bW7nR5cY1hJ6dF3sA9e",
    )
    expires_at = fields.Timestamp("When the link stops working. The key that it gives lasts.")


class SignInSchema(RequestSchema):
    token = fields.Text("The part of a sign-in link after `#token=`.", required=True)
    name = fields.Name(
        "A name for the new key, if the link has none.", "Browser", load_default="Browser"
    )


class IdentitySchema(AnswerSchema):
    account = fields.Nested(AccountSchema)
    key = fields.Nested(KeySchema)
