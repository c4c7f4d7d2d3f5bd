# For Godot 3 and 4, so classes and methods that were renamed are reached by name.
extends Node

const Layers = preload("res://collision_layers.gd")

var frames = 0
var pairs = []
var met = {}


func make(names):
	for name in names:
		if ClassDB.class_exists(name):
			return ClassDB.call("instantiate" if ClassDB.has_method("instantiate") else "instance", name)


func add_body(slot, x, y):
	var flat = OS.get_environment("SPACE") == "2d"
	var body = make(["RigidBody2D"] if flat else ["RigidBody3D", "RigidBody"])
	var collider = make(["CollisionShape2D"] if flat else ["CollisionShape3D", "CollisionShape"])
	collider.shape = make(["CircleShape2D"] if flat else ["SphereShape3D", "SphereShape"])
	collider.shape.radius = 4
	body.add_child(collider)
	if flat:
		body.transform = Transform2D(0, Vector2(x, y))
	else:
		body.transform.origin = Vector3(x, y, 0)
	body.gravity_scale = 0
	body.contact_monitor = true
	body.set("max_contacts_reported" if "max_contacts_reported" in body else "contacts_reported", 4)
	Layers.apply(body, slot)
	add_child(body)
	return body


func _ready():
	var script = load("res://collision_layers.gd")
	var slots = []
	for name in OS.get_environment("SLOTS").split(" "):
		slots.append(script.get_script_constant_map()[name])
	for a in range(slots.size()):
		for b in range(a, slots.size()):
			var bodies = [add_body(slots[a], a * 50, b * 50), add_body(slots[b], a * 50 + 2, b * 50)]
			pairs.append(["%d %d" % [a, b], bodies, Layers.collides(slots[a], slots[b])])


func _physics_process(_delta):
	frames += 1
	for pair in pairs:
		var bodies = pair[1]
		# In a directed pair, only the side that detects need be told.
		var told = [bodies[1] in bodies[0].get_colliding_bodies(), bodies[0] in bodies[1].get_colliding_bodies()]
		var scans = [bodies[0].collision_mask & bodies[1].collision_layer, bodies[1].collision_mask & bodies[0].collision_layer]
		if (told[0] or told[1]) and (told[0] or not scans[0]) and (told[1] or not scans[1]):
			met[pair[0]] = true
	if frames == 8:
		for pair in pairs:
			if pair[2] != met.has(pair[0]):
				print("collides() disagrees with the engine on ", pair[0])
				get_tree().quit(1)
				return
			if met.has(pair[0]):
				print("contact ", pair[0])
		print("done")
		get_tree().quit()
