"""Rays and slides: how they grow with the scene, and rays against pymunk's segment query."""

import math
import random
import sys

import pymunk

from tests.benchmarks import scenes
from tests.benchmarks.contestants import Layermatrix, Pymunk
from tests.benchmarks.measure import heading, ms, report, take_turns

COUNT, MASK = 2000, 0b1111


def rays_in(scene, length):
    rng, rays = random.Random(1), []
    for _ in range(COUNT):
        near, angle = rng.choice(scene.items), rng.uniform(0, math.tau)
        x, y = near.x + rng.uniform(-50, 50), near.y + rng.uniform(-50, 50)
        rays.append((x, y, length * math.cos(angle), length * math.sin(angle)))
    return rays


def our_rays(scene, rays):
    world = Layermatrix(scene).world
    world.tick()
    return lambda number: [hit and hit.fraction for ray in rays for hit in [world.raycast(*ray, MASK)]]


def their_rays(scene, rays, hashed):
    space, wanted = Pymunk(scene, hashed).space, pymunk.ShapeFilter(mask=MASK)
    for shape in space.shapes:
        shape.sensor, shape.filter = False, pymunk.ShapeFilter(categories=shape.filter.categories)
    segments = [((x, y), (x + dx, y + dy)) for x, y, dx, dy in rays]
    return lambda number: [
        hit and hit.alpha for ends in segments for hit in [space.segment_query_first(*ends, 0, wanted)]
    ]


def our_slides(scene):
    ours, rays = Layermatrix(scene), rays_in(scene, 30)
    for a, b in scene.rules:
        ours.world.set_rule(a, b, solid=True)
    ours.world.tick()
    movers = random.Random(1).choices(ours.colliders, k=COUNT)

    def slides(number):
        for mover, (_, _, dx, dy) in zip(movers, rays, strict=True):
            ours.world.slide(mover, mover.x + dx * (-1) ** number, mover.y + dy * (-1) ** number)

    return slides


def casts():
    small, large = (scenes.swarm(count, movers=0) for count in (1000, 10_000))
    heading("Our time among 10,000 shapes / among 1,000")
    for name, make in (
        ("a ray of 100 units", lambda scene: our_rays(scene, rays_in(scene, 100))),
        ("a ray of 5,000 units", lambda scene: our_rays(scene, rays_in(scene, 5000))),
        ("a slide of 30 units", our_slides),
    ):
        many, few = take_turns([make(large), make(small)], 6)
        report(name, many / few, f"{ms(many / COUNT)} against {ms(few / COUNT)}", at_most=2)
    heading("pymunk's time for segment_query_first / ours for raycast, among 10,000")
    for length in (100, 5000):
        rays = rays_in(large, length)
        turns = [our_rays(large, rays), *(their_rays(large, rays, hashed) for hashed in (False, True))]
        # They differ by design on a ray that starts inside a shape.
        for ours, theirs in zip(turns[0](0), turns[1](0), strict=True):
            if ours != 0 and not (ours is theirs or math.isclose(ours or -1, theirs or -1, abs_tol=1e-6)):
                sys.exit(f"layermatrix and pymunk disagree on a ray: {ours} and {theirs}")
        ours, *theirs = (seconds / COUNT for seconds in take_turns(turns, 7))
        report(
            f"{length:,} units long",
            min(theirs) / ours,
            f"{ms(ours)} against {ms(min(theirs))}",
            at_least=0.5,
        )
