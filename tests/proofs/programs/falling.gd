# Prints how far down each body is after a second and a half, in Godot 3 or 4.
extends Node

var frames = 0


func _physics_process(_delta):
	frames += 1
	if frames == 90:
		get_tree().quit()
		for body in get_children():
			print("depth ", body.name, " ", int(body.position.y))
		print("done")
