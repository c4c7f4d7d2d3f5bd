"""Cocos Creator keeps its groups and their matrix in JSON."""
