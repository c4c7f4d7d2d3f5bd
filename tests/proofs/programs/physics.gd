# Runs pairs.tscn in Godot 3 or 4, and prints each pair whose A detects its B, or is stopped by it.
extends Node

var frames = 0


func _physics_process(_delta):
	frames += 1
	if frames != 8:
		return
	get_tree().quit()  # first, so that an error below ends the run too
	for pair in get_children():
		var a = pair.get_node("A")
		var b = pair.get_node("B")
		var meets = false
		if a.has_method("is_colliding"):
			meets = a.is_colliding()
		elif a.has_method("overlaps_body"):
			meets = a.monitoring and (b in a.get_overlapping_bodies() or b in a.get_overlapping_areas())
		elif a.is_class("CharacterBody2D") or a.is_class("CharacterBody3D"):
			meets = a.call("move_and_collide", Vector2(20, 0) if a is Node2D else Vector3(20, 0, 0)) != null
		else:  # in Godot 3 it would otherwise pass through rigid bodies
			meets = a.call("move_and_collide", Vector2(20, 0) if a is Node2D else Vector3(20, 0, 0), false) != null
		if meets:
			print("meets ", pair.name)
	print("done")
