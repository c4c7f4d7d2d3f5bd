# Direction, sensors, groups and casts in Godot 3 or 4. tests/proofs/features.py explains the output.
extends Node

const Layers = preload("res://collision_layers.gd")

var flat = OS.get_environment("SPACE") == "2d"
var frames = 0
var overlaps = []
var moves = []
var rays = []


func make(kind):
	for name in [kind + "2D"] if flat else [kind + "3D", kind]:
		if ClassDB.class_exists(name):
			return ClassDB.call("instantiate" if ClassDB.has_method("instantiate") else "instance", name)


func vector(x, y):
	if flat:
		return Vector2(x, y)
	return Vector3(x, y, 0)


func place(node, x, y):
	node.transform.origin = vector(x, y)
	add_child(node)
	return node


func add_shape(slot, x, y, is_area):
	var node = make("Area" if is_area else "CharacterBody" if ClassDB.class_exists("CharacterBody2D") else "KinematicBody")
	var collider = make("CollisionShape")
	collider.shape = make("CircleShape" if flat else "SphereShape")
	collider.shape.radius = 4
	node.add_child(collider)
	Layers.apply(node, slot)
	return place(node, x, y)


func add_ray(label, x, y):
	var ray = make("RayCast")
	ray.set("target_position" if "target_position" in ray else "cast_to", vector(20, 0))
	rays.append([label, place(ray, x - 10, y)])
	return ray


func constants(key):
	var values = []
	for name in OS.get_environment(key).split(" "):
		values.append(load("res://collision_layers.gd").get_script_constant_map()[name])
	return values


func _ready():
	var slots = constants("SLOTS")
	var queries = constants("QUERIES")
	for b in range(slots.size()):
		var x = b * 50
		var is_area = Layers.is_sensor(slots[b])
		if is_area:
			print("fact sensor ", b)
		var target = add_shape(slots[b], x, -50, is_area)
		for q in range(queries.size()):
			Layers.apply_query(add_ray("hit %d %d" % [q, b], x, -50), queries[q])
			var area = add_shape(slots[b], x, -50, true)
			Layers.apply_query(area, queries[q])
			overlaps.append(["finds %d %d" % [q, b], area, target])
			var grouped = add_ray("grouped %d %d" % [q, b], x, -50)
			Layers.apply_query(grouped, queries[q])
			Layers.ignore_each_other([grouped, target])
		for a in range(slots.size()):
			var cast = add_ray("cast %d %d" % [a, b], x, -50)
			cast.collide_with_areas = true
			Layers.apply(cast, slots[a])
			if Layers.detects(slots[a], slots[b]):
				print("fact says %d %d" % [a, b])
			var y = a * 200
			overlaps.append(["detects %d %d" % [a, b], add_shape(slots[a], x, y, true), add_shape(slots[b], x + 2, y, is_area)])
			for g in range(0 if Layers.is_sensor(slots[a]) else 3):
				var pair = [add_shape(slots[a], x, y + 50 + g * 50, false), add_shape(slots[b], x + 12, y + 50 + g * 50, is_area)]
				for group in [[], [pair], [[pair[0]], [pair[1]]]][g]:
					Layers.ignore_each_other(group)
				moves.append(["%d %d %d" % [a, b, g], pair[0]])


func _physics_process(_delta):
	frames += 1
	if frames != 8:
		return
	for entry in overlaps:
		if entry[2] in entry[1].get_overlapping_bodies() or entry[2] in entry[1].get_overlapping_areas():
			print("fact ", entry[0])
	for entry in rays:
		entry[1].force_raycast_update()
		if entry[1].is_colliding():
			print("fact ", entry[0])
	for entry in moves:
		if entry[1].move_and_collide(vector(10, 0)) != null:
			print("fact stopped ", entry[0])
	print("done")
	get_tree().quit()
