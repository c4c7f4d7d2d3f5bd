"""A three-way merge of what presets remember of their game, object by object and bit by bit."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from presets.model.link import Link, Recorded, SavedExport
from presets.wording import one_line

T = TypeVar("T")
Pick = Callable[[str, Any, Any, Any], Any]  # of the base's, ours and theirs; it records a clash by that name


def merged_link(base: Link | None, ours: Link | None, theirs: Link | None, *, pick: Pick) -> Link | None:
    """All three are in the merged preset's slots."""
    if not (ours and theirs) or base in (ours, theirs):
        chosen: Link | None = pick("the project", base, ours, theirs)
        return chosen
    sides = base or Link("", ""), ours, theirs
    heads = (replace(side, layers=(), objects=None) for side in sides)
    layers = (
        pick(f"the project's slot {slot}", *three)
        for slot, three in _by(lambda x: x.slot, *(s.layers for s in sides))
    )
    objects = (_object(three, pick) for _, three in _by(lambda x: x.place, *(s.objects or () for s in sides)))
    head: Link = pick("the project", *heads)
    return replace(
        head,
        layers=tuple(sorted(filter(None, layers))),
        objects=None
        if ours.objects is theirs.objects is None
        else tuple(sorted(filter(None, objects), key=lambda x: x.place)),
    )


def merged_exports(*sides: tuple[SavedExport, ...], pick: Pick) -> tuple[SavedExport, ...]:
    picked = (
        pick(one_line(f"the export to {path}"), *three) for path, three in _by(lambda x: x.path, *sides)
    )
    return tuple(filter(None, picked))


def _by(key: Callable[[T], Hashable], *sides: Iterable[T]) -> Iterator[tuple[Hashable, list[T | None]]]:
    base, ours, theirs = ({key(item): item for item in side} for side in sides)
    for name in ours | theirs:
        yield name, [base.get(name), ours.get(name), theirs.get(name)]


def _object(three: list[Recorded | None], pick: Pick) -> Recorded | None:
    base, ours, theirs = three
    what = one_line(f"the object {':'.join(next(entry.place for entry in (ours, theirs) if entry))}")
    if base and ours and theirs and base not in (ours, theirs):
        # Masks merge as the grid's cells do. Two moves of one object are a clash, though.
        scans = (base.scans or 0) ^ (
            (base.scans or 0) ^ (ours.scans or 0) | (base.scans or 0) ^ (theirs.scans or 0)
        )
        sides = (
            entry._replace(scans=None if entry.scans is None else scans) for entry in (base, ours, theirs)
        )
        return Recorded(*(pick(what, *([value] for value in field))[0] for field in zip(*sides, strict=True)))
    chosen: Recorded | None = pick(what, base, ours, theirs)
    return chosen
