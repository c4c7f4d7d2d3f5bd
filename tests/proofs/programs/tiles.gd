# `apply` on tile maps and casts, and its refusals, in Godot 3 or 4. The layers are the platformer's.
extends Node

const Layers = preload("res://collision_layers.gd")

var frames = 0
var rays = {}


func make(name):
	return ClassDB.call("instantiate" if ClassDB.has_method("instantiate") else "instance", name)


# One solid tile at the origin. In Godot 4 it is on the second physics layer of two.
func tile_map():
	var tiles = make("TileSet")
	var map = make("TileMapLayer" if ClassDB.class_exists("TileMapLayer") else "TileMap")
	if tiles.has_method("create_tile"):
		var square = make("RectangleShape2D")
		square.extents = Vector2(8, 8)
		tiles.create_tile(0)
		tiles.tile_set_texture(0, make("ImageTexture"))
		tiles.tile_add_shape(0, square, Transform2D())
		map.tile_set = tiles
		map.set_cell(0, 0, 0)
		return map
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	var atlas = make("TileSetAtlasSource")
	atlas.texture = make("PlaceholderTexture2D")
	atlas.texture.size = Vector2(16, 16)
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2())
	var tile = atlas.get_tile_data(Vector2(), 0)
	tile.add_collision_polygon(1)
	tile.set_collision_polygon_points(1, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	map.tile_set = tiles
	map.set_cell(Vector2(), 0, Vector2())
	return map


func _ready():
	var map = tile_map()
	var tiles = map.tile_set
	Layers.apply(map, Layers.SLOT_HAZARD, 1)
	if "collision_mask" in map:
		print("tiles ", map.collision_layer, " ", map.collision_mask)
	else:
		print("tiles ", tiles.get_physics_layer_collision_layer(1), " ", tiles.get_physics_layer_collision_mask(1))
		Layers.apply(tiles, Layers.SLOT_ENEMY)
		print("first ", tiles.get_physics_layer_collision_layer(0), " ", tiles.get_physics_layer_collision_mask(0))
	Layers.apply(tiles, Layers.SLOT_ENEMY, 2)
	add_child(map)

	for slot in Layers.MASKS:
		var ray = make("RayCast2D")
		ray.position = Vector2(-30, 4)
		ray.set("target_position" if "target_position" in ray else "cast_to", Vector2(60, 0))
		Layers.apply(ray, slot)
		add_child(ray)
		rays[slot] = ray

	var area = make("Area2D")
	add_child(area)
	Layers.apply(area, Layers.LAYER_HAZARD)
	Layers.apply(area, 9)
	Layers.apply(self, Layers.SLOT_HAZARD)
	print("refused ", area.collision_layer, " ", area.collision_mask, " ", int(Layers.collides(Layers.SLOT_PLAYER, Layers.LAYER_PICKUP)))


func _physics_process(_delta):
	frames += 1
	if frames != 8:
		return
	for slot in rays:
		rays[slot].force_raycast_update()
		if rays[slot].is_colliding():
			print("hit by ", slot)
	print("done")
	get_tree().quit()
