"""What Step Ahead knows and nbgrader has no column for. It is one more table in the gradebook,
so that it shares the marks' transactions and snapshots."""

from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import JSON, Column, MetaData, String, Table, delete, insert, select

FORMAT = 2

TABLE = Table(
    "stepahead_fact",
    MetaData(),
    Column("kind", String(255), primary_key=True),
    Column("key", String(255), primary_key=True),
    Column("value", JSON),
)


class Facts:
    """The facts of one kind. A change is saved by the gradebook's next commit."""

    def __init__(self, gradebook: Gradebook, kind: str) -> None:
        self._db, self._kind = gradebook.db, kind
        rows = self._db.execute(select(TABLE.c.key, TABLE.c.value).where(TABLE.c.kind == kind))
        self.known: dict[str, Any] = {key: value for key, value in rows}  # noqa: C416

    def set(self, key: str, value: Any) -> None:
        """None takes the fact away."""
        if self.known.get(key) != value:
            self._db.execute(delete(TABLE).where(TABLE.c.kind == self._kind, TABLE.c.key == key))
            self.known.pop(key, None)
            if value is not None:
                self._db.execute(insert(TABLE).values(kind=self._kind, key=key, value=value))
                self.known[key] = value


def prepare_facts(gradebook: Gradebook) -> None:
    TABLE.create(gradebook.engine, checkfirst=True)
    Facts(gradebook, "gradebook").set("format", FORMAT)
    gradebook.db.commit()
