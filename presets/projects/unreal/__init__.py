"""Unreal keeps its channels and profiles in one section of DefaultEngine.ini."""
