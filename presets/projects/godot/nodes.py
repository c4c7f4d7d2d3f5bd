"""The kinds of node that have a collision layer or mask, in Godot 3 and 4."""

from typing import NamedTuple

from presets.wording import one_line

_CSG = " ".join(
    f"CSG{shape}" for shape in ("Box", "Sphere", "Cylinder", "Torus", "Polygon", "Mesh", "Combiner")
)
_STATIC = f"StaticBody AnimatableBody {_CSG}"
_CASTS = "RayCast ShapeCast SpringArm ClippedCamera"
_MOVING = "Area CharacterBody KinematicBody RigidBody VehicleBody PhysicalBone SoftBody"


def _types(stems: str) -> set[str]:
    """Godot 3 writes its 3D types without "3D"."""
    return {stem + suffix for stem in stems.split() for suffix in ("", "2D", "3D")}


STATIC_TYPES = _types(_STATIC) | {"GridMap", "TileMap", "TileSet"}
CAST_TYPES = _types(_CASTS)
TYPES = STATIC_TYPES | CAST_TYPES | _types(_MOVING)


class Node(NamedTuple):
    file: str
    line: int
    path: str  # from the scene's root, which is "."
    name: str
    type: str
    layer: int | None  # a cast has none
    mask: int
    inherited: bool  # an instance that changes neither value
    scans: bool  # whether its mask counts: Godot 4 seldom uses a static node's

    @property
    def dimension(self) -> int:
        return 2 if self.type.endswith("2D") or self.type.startswith("Tile") else 3

    def __str__(self) -> str:
        return one_line(
            f"{self.file}:{self.line} {self.name if self.path == '.' else self.path} ({self.type})"
        )
