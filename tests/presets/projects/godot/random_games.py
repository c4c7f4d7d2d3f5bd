"""Seeded Godot projects, 2D and 3D at once, with instances, inherited scenes, overrides and tile sets."""

import random

from tests.games import put

_TYPES = {
    4: "Area2D StaticBody2D CharacterBody2D RigidBody2D AnimatableBody2D RayCast2D ShapeCast2D Area2D Node2D "
    "AudioStreamPlayer2D Area3D StaticBody3D CharacterBody3D RigidBody3D RayCast3D SpringArm3D GridMap "
    "CSGBox3D AudioStreamPlayer3D Area3D",
    3: "Area2D StaticBody2D KinematicBody2D RigidBody2D TileMap RayCast2D Area2D Node2D AudioStreamPlayer2D "
    "Area StaticBody KinematicBody RigidBody RayCast SpringArm GridMap CSGBox AudioStreamPlayer3D Area",
}
_NAMES = ("Hitbox", "Hurtbox", "Sensor", "Wall", "Feet", "Épée", "Big Door")
_LAYERS = {2: ("world", "player", "enemy", "", "shot"), 3: ("ground", "", "hero", "prop")}


def random_game(root, seed, version=4, folder="game"):
    """Its scenes are all in `folder`, so that several games can be loaded as one."""
    chance, inside, files = random.Random(seed), {}, {}
    if version == 4:
        layers = _tile_layers(chance)
        files[f"{folder}/tiles.tres"] = f'[gd_resource type="TileSet" format=3]\n\n[resource]\n{layers}'
    for number in range(chance.randint(4, 8)):
        file = f"{folder}/s{number}.tscn"
        scene = _Scene(chance, version, inside)
        files[file], inside[file] = scene.text(), scene.types
    names = (f'{d}d_physics/layer_{n}="{x}"\n' for d in _LAYERS for n, x in enumerate(_LAYERS[d], 1) if x)
    files["project.godot"] = f"config_version={version + 1}\n\n[layer_names]\n\n{''.join(names)}"
    for file, text in files.items():
        text = text.rstrip("\n") if chance.random() < 0.2 else text
        files[file] = text.replace("\n", "\r\n") if chance.random() < 0.2 else text
    return put(root, files)


def _bits(chance):
    a, b, c = (1 << chance.randrange(6) for _ in range(3))
    return chance.choice([0, 1, a, a, a, a | b, a | b, a | b | c, a | 1 << 31])


def _mask(chance):
    return _bits(chance) ^ (2**32 - 1 if chance.random() < 0.1 else 0)


def _tile_layers(chance):
    return "".join(
        f"physics_layer_{index}/collision_layer = {_bits(chance)}\n"
        + f"physics_layer_{index}/collision_mask = {_mask(chance)}\n" * chance.randrange(2)
        for index in range(chance.randint(1, 2))
    )


class _Scene:
    def __init__(self, chance, version, earlier):
        self._chance, self._version, self._earlier = chance, version, earlier
        self.types = {}  # of every node, by its path
        self._links, self._resources, self._nodes = [], [], []
        self._add(".")
        for number in range(chance.randint(1, 4)):
            parent = chance.choice([".", chance.choice(list(self.types))])
            path = f"{parent}/{chance.choice(_NAMES)}{number or ''}".removeprefix("./")
            if path not in self.types:
                self._add(path)
        if version == 4 and "Tiles" not in self.types and chance.random() < 0.4:
            self._holder("Tiles", "TileMapLayer", "tile_set", "TileSet", _tile_layers(chance))
        if version == 4 and "Region" not in self.types and chance.random() < 0.2:
            mask = f"geometry_parsed_geometry_type = 1\ngeometry_collision_mask = {_mask(chance)}\n"
            self._holder("Region", "NavigationRegion3D", "navigation_mesh", "NavigationMesh", mask)
        if "Player" not in self.types and chance.random() < 0.3:
            self._animate()

    def text(self):
        header = f"[gd_scene format={self._version - 1}]\n"
        return "\n".join([header, *self._links, *self._resources, *self._nodes])

    def _refer(self, kind, id):
        return f"{kind}Resource( {id} )" if self._version == 3 else f'{kind}Resource("{id}")'

    def _id(self, id):
        """Links and resources are numbered apart, as in a scene that came from Godot 3."""
        return f"id={id}" if self._version == 3 else f'id="{id}"'

    def _resource(self, type, lines):
        id = len(self._resources) + 1
        self._resources.append(f'[sub_resource type="{type}" {self._id(id)}]\n{lines}')
        return self._refer("Sub", id)

    def _holder(self, name, type, key, resource_type, lines):
        self.types[name] = type
        self._header(name, f' type="{type}"', f"{key} = {self._resource(resource_type, lines)}\n")

    def _header(self, path, what, lines):
        parent, _, name = path.rpartition("/")
        place = 'name="Top"' if path == "." else f'name="{name}" parent="{parent or "."}"'
        self._nodes.append(f"[node {place}{what}]\n{lines}")

    def _add(self, path):
        small = [file for file, types in self._earlier.items() if len(types) < 30]
        if not small or self._chance.random() < 0.55:
            type = self._chance.choice(_TYPES[self._version].split())
            is_nested = type.startswith("CSG") and (path == "." or "/" in path)
            type = self.types[path] = "GridMap" if is_nested else type
            solid = "use_collision = true\n" * type.startswith("CSG")
            self._header(path, f' type="{type}"', solid + self._values(type, 0.7))
            return
        file = self._chance.choice(small)
        self._links.append(
            f'[ext_resource path="res://{file}" type="PackedScene" {self._id(len(self._links) + 1)}]\n'
        )
        for inner, type in self._earlier[file].items():
            whole = path if inner == "." else f"{path}/{inner}".removeprefix("./")
            self.types[whole] = type
            if inner == ".":
                self._header(
                    whole, f" instance={self._refer('Ext', len(self._links))}", self._values(type, 0.3)
                )
            elif self._chance.random() < 0.3:
                self._header(whole, "", self._values(type, 0.5))

    def _values(self, type, often):
        chance, values = self._chance, {}
        if type.startswith("Audio"):
            values["area_mask"] = _mask(chance)
        elif "Cast" in type or "Arm" in type:
            values["collision_mask"] = _mask(chance)
        elif not type.startswith(("Node", "TileMapLayer", "Navigation", "AnimationPlayer")):
            values = {"collision_layer": _bits(chance), "collision_mask": _mask(chance)}
        if type.startswith("Character"):
            values |= {"platform_floor_layers": _mask(chance), "platform_wall_layers": _bits(chance)}
        lines = [f"{key} = {bits}\n" for key, bits in values.items() if chance.random() < often]
        if chance.random() < 0.15:
            lines.insert(0, 'editor_description = "x\n[node name=\\"No\\"]\ncollision_mask = 64\n"\n')
        if chance.random() < 0.15:
            lines.insert(chance.randint(0, len(lines)), "; collision_layer = 9\n")
        return "".join(lines)

    def _animate(self):
        dimension = self._chance.choice("23")
        name, type = f"Moved{dimension}d", "Area2D" if dimension == "2" else "Area3D"
        self.types[name] = type = type.removesuffix("3D") if self._version == 3 else type
        self._header(name, f' type="{type}"', self._values(type, 0.7))
        array = "PoolRealArray" if self._version == 3 else "PackedFloat32Array"
        animation = self._resource(
            "Animation",
            f'tracks/0/type = "value"\ntracks/0/path = NodePath("{name}:collision_mask")\n'
            f'tracks/0/keys = {{\n"times": {array}(0, 1),\n"transitions": {array}(1, 1),\n"update": 1,\n'
            f'"values": [{_mask(self._chance)}, {_bits(self._chance)}]\n}}\n',
        )
        lines = f"anims/hit = {animation}\n"
        if self._version == 4:
            library = self._resource("AnimationLibrary", f'_data = {{\n"hit": {animation}\n}}\n')
            lines = f'libraries = {{\n"": {library}\n}}\n'
        self.types["Player"] = "AnimationPlayer"
        self._header("Player", ' type="AnimationPlayer"', lines)
