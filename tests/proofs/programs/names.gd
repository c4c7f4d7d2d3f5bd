# Prints the settings that SETTINGS names, in Godot 3 or 4.
extends SceneTree


func _init():
	for setting in OS.get_environment("SETTINGS").split(" "):
		print("setting ", ProjectSettings.get_setting(setting))
	print("done")
	quit()
