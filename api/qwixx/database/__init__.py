"""The engine, transactions, locks and tables. Only this package commits."""

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

# Outside this package and the queries, this is all that is needed of SQLAlchemy.
__all__ = ["Connection", "DBAPIError", "IntegrityError"]
