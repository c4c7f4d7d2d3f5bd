"""Export formats. `TARGETS` feeds the command line and the Export dialog, and is the table in the docs."""

from .languages import (
    box2d2,
    box2d3,
    cpp,
    csharp,
    flat_json,
    gdscript,
    js,
    love,
    markdown,
    python,
    rapier_js,
    rust,
)
from .target import Export, Target

__all__ = ["TARGETS", "Export", "Target"]

TARGETS: dict[str, Target] = {
    module.TARGET.key: module.TARGET
    for module in (
        flat_json, python, box2d2, box2d3, cpp, csharp, gdscript, js, rapier_js, love, rust, markdown,
    )
}  # fmt: skip
