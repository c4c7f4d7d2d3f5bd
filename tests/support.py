import json
from pathlib import Path

from presets.reader import loads

ROOT = Path(__file__).parent.parent
VERSION_1 = ROOT / "tests" / "data" / "version-1.json"

# Text that breaks whatever treats a name as code or as a number.
AWKWARD_NAMES = ["007", "[exit]", "$x {", 'say "hi"', "back\\slash", "플레이어", "-width", "%W", "🚀"]


def preset_of(layers=("A", "B"), **keys):
    layers = [{"name": layer} if isinstance(layer, str) else layer for layer in layers]
    return loads(json.dumps({"layers": layers, **keys}).encode())


def ball(name, layer, x=0, **keys):
    return {"name": name, "layer": layer, "x": x, "radius": 10, **keys}


def collider_named(preset, name):
    return next(collider for collider in preset.colliders if collider.name == name)
