"""Notes that several engines share."""

from presets.targets.table import Table


def hidden_from_callbacks(table: Table) -> list[str]:
    """Box2D 2 leaves the filtering of a ray to the game."""
    return table.note(
        lambda row: not row.mask,
        "If your ray or query callback tests both masks, it never finds a layer that collides with nothing",
    )


def hidden_from_queries(table: Table, queries: str) -> list[str]:
    return table.note(
        lambda row: not row.mask,
        f"{queries} test both masks, so no ray finds a layer that collides with nothing",
    )
