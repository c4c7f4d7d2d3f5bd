# Loads each file that the setting judge/files names, in Godot 3 or 4, and prints every layer and mask in it.
extends SceneTree

const KEYS = [
	"collision_layer", "collision_mask", "area_mask", "platform_floor_layers", "platform_wall_layers",
	"geometry_collision_mask", "parsed_collision_mask",
]


func _init():
	ResourceLoader.set_abort_on_missing_resources(false)
	for file in ProjectSettings.get_setting("judge/files"):
		var loaded = load("res://" + file)
		if loaded is PackedScene:
			var top = loaded.call("instantiate" if loaded.has_method("instantiate") else "instance")
			if top:
				printt("loaded", file)
				headers(file, loaded.get_state())
				walk(file, top, top)
				top.free()
		elif loaded:
			printt("loaded", file)
			resource(loaded)
	print("done")
	quit()


func headers(file, state):
	for index in state.get_node_count():
		var keys = ""
		for property in state.get_node_property_count(index):
			keys += " " + str(state.get_node_property_name(index, property))
		var source = state.get_node_instance(index)
		printt("header", file, state.get_node_path(index), source.resource_path if source else "", keys)


func walk(file, top, node):
	var is_csg = node.get_class().begins_with("CSG")
	var is_root = node == top or not node.get_parent().get_class().begins_with("CSG")
	if not is_csg or (is_root and node.get("use_collision")):
		values(file, top.get_path_to(node), node)
	for key in ["tile_set", "navigation_mesh", "navigation_polygon", "navmesh"]:
		if key in node and node.get(key):
			resource(node.get(key))
	if node is AnimationPlayer:
		for title in node.get_animation_list():
			resource(node.get_animation(title))
	for child in node.get_children():
		walk(file, top, child)


func values(file, path, object):
	for key in KEYS:
		if key in object:
			printt("value", file, path, object.get_class(), key, object.get(key))


func resource(found):
	var place = found.resource_path.trim_prefix("res://").split("::")
	var id = place[1] if place.size() > 1 else "resource"
	values(place[0], id + ":", found)
	if found.has_method("get_physics_layers_count"):
		for index in found.get_physics_layers_count():
			for key in ["collision_layer", "collision_mask"]:
				var bits = found.call("get_physics_layer_" + key, index)
				printt("value", place[0], "%s:physics_layer_%d" % [id, index], "TileSet", key, bits)
	if found is Animation:
		for track in found.get_track_count():
			var path = str(found.track_get_path(track))
			if path.ends_with(":collision_layer") or path.ends_with(":collision_mask"):
				for index in found.track_get_key_count(track):
					var bits = int(found.track_get_key_value(track, index))
					printt("value", place[0], "%s:%d:%d" % [id, track, index], "Animation", path, bits)
