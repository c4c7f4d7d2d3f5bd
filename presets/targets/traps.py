"""Notes that several engines share."""

from .table import Table


def hidden_from_queries(table: Table, queries: str) -> list[str]:
    return table.note(
        lambda row: not row.mask,
        f"{queries} test both masks, so no ray finds a layer that collides with nothing",
    )
