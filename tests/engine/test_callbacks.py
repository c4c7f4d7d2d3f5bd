import pytest

from engine import Circle, Collider, CollisionManager


class Recorder(Collider):
    def __init__(self, name, log, x=0, on_enter=None):
        super().__init__(Circle(5), x)
        self.name, self.log, self.on_enter = name, log, on_enter

    def on_collision_enter(self, other):
        self.log.append(f"{self.name} enter {other.name}")
        if self.on_enter:
            self.on_enter(other)

    def on_collision_stay(self, other):
        self.log.append(f"{self.name} stay {other.name}")

    def on_collision_exit(self, other):
        self.log.append(f"{self.name} exit {other.name}")


def world_of(*colliders):
    world = CollisionManager()
    world.set_layer(0, 0, True)
    for collider in colliders:
        world.add(collider)
    return world


def calls_in_a_tick(world, log):
    log.clear()
    world.tick()
    return log


def test_both_sides_hear_enter_then_stay_then_exit():
    log = []
    a, b = Recorder("a", log), Recorder("b", log)
    world = world_of(a, b)
    assert calls_in_a_tick(world, log) == ["a enter b", "b enter a"]
    assert calls_in_a_tick(world, log) == ["a stay b", "b stay a"]
    assert calls_in_a_tick(world, log) == ["a stay b", "b stay a"]
    world.clear()
    assert calls_in_a_tick(world, log) == ["a exit b", "b exit a"]
    assert calls_in_a_tick(world, log) == []


def test_a_partner_with_no_callbacks_does_not_silence_the_other():
    log = []
    wall = Collider(Circle(5))
    wall.name = "wall"
    world = world_of(wall, Recorder("a", log))
    assert calls_in_a_tick(world, log) == ["a enter wall"]
    assert calls_in_a_tick(world, log) == ["a stay wall"]


def test_stays_go_to_each_contact_of_the_collider_that_wants_them_and_to_no_other():
    log = []
    near, far = [Collider(Circle(5), x) for x in (-6, 6)], [Collider(Circle(5), x) for x in (100, 101)]
    near[0].name, near[1].name = "left", "right"
    world = world_of(*far, Recorder("a", log), *near)
    world.tick()
    assert (calls_in_a_tick(world, log), len(world.contacts)) == (["a stay left", "a stay right"], 3)


def test_a_callback_may_remove_move_and_add():
    log = []

    def swallow(other):
        if other.name == "b":
            assert len(world.contacts) == 1
            world.remove(other)
            world.move(a, 100, 0)
            world.add(Recorder("c", log, x=100))

    a = Recorder("a", log, on_enter=swallow)
    world = world_of(a, Recorder("b", log))
    assert calls_in_a_tick(world, log) == ["a enter b", "b enter a"]
    assert calls_in_a_tick(world, log) == ["a exit b", "b exit a", "a enter c", "c enter a"]


def test_calls_stay_balanced_after_a_callback_raises():
    log = []
    b = Recorder("b", log)
    world = world_of(Recorder("a", log, on_enter=lambda other: 1 / 0), b)
    with pytest.raises(ZeroDivisionError):
        world.tick()
    world.remove(b)
    world.tick()
    assert log == ["a enter b", "b enter a", "a exit b", "b exit a"]


def test_a_callback_may_not_tick():
    world = world_of(Recorder("a", [], on_enter=lambda other: world.tick()), Recorder("b", []))
    with pytest.raises(RuntimeError, match="from a collision callback"):
        world.tick()


def test_a_subclass_whose_instances_compare_equal_still_works():
    class Twin(Collider):
        __hash__ = None

        def __eq__(self, other):
            return True

    first, second = Twin(Circle(1)), Twin(Circle(1))
    world = world_of(first, second)
    assert len(world.tick().entered) == 1
    world.remove(second)
    assert world.tick().exited[0].b is second


def test_stays_that_always_raise_do_not_pile_up():
    class Faulty(Collider):
        broken, stays = True, 0

        def on_collision_stay(self, other):
            Faulty.stays += 1
            if Faulty.broken:
                raise ZeroDivisionError

    world = CollisionManager()
    world.set_layer(0, 0, True)
    for _ in range(3):
        world.add(Faulty(Circle(1)))
    world.tick()
    for _ in range(100):
        with pytest.raises(ZeroDivisionError):
            world.tick()
    Faulty.broken, Faulty.stays = False, 0
    world.tick()
    assert 6 <= Faulty.stays < 12


def test_a_stay_callback_that_is_assigned_in_mid_contact_fires_until_it_is_deleted():
    log, a, b = [], Collider(Circle(5)), Collider(Circle(5))
    world = world_of(a, b)
    world.tick()
    world.tick()
    b.on_collision_stay = log.append
    assert calls_in_a_tick(world, log) == [a]
    del b.on_collision_stay
    assert calls_in_a_tick(world, log) == []


def test_a_subclass_can_call_the_stay_that_it_inherits():
    class Polite(Recorder):
        def on_collision_stay(self, other):
            Collider.on_collision_stay(self, other)
            super(Recorder, self).on_collision_stay(other)
            self.log.append("stayed")

    log = []
    world = world_of(Polite("a", log), Polite("b", log))
    world.tick()
    assert calls_in_a_tick(world, log) == ["stayed"] * 2
