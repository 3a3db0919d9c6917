import gc
import itertools
from array import array

import pytest

import lope
from lope import raw


def start():
    scene = lope.Scene()
    scene.add_box((-1000, -1000, -50), (1000, 1000, 0))
    world = lope.World(scene)
    return scene, world, world.add_character()


def run(world, ticks):
    for _ in range(ticks):
        world.tick(1 / 60)


def test_a_character_walks_and_a_save_takes_it_back():
    _, world, hero = start()
    hero.move((1, 0, 0))
    saved = world.save()
    run(world, 60)
    assert hero.position == pytest.approx((517, 0, 2.15), abs=0.1)
    world.restore(saved)
    assert (hero.position.x, hero.mode) == (0, lope.Mode.WALKING)


def test_a_refusal_raises_with_its_message():
    _, world, hero = start()
    with pytest.raises(lope.LopeError, match="radius is -1"):
        hero.tune(radius=-1)
    with pytest.raises(TypeError, match="radios"):
        hero.tune(radios=1)
    with pytest.raises(ValueError, match="24 bytes"):
        world.read(array("d", [0]))


@pytest.mark.parametrize("order", itertools.permutations(range(3)))
def test_objects_close_in_any_order(order):
    objects = start()
    for index in order:
        objects[index].close()
        objects[index].close()
        with pytest.raises(ValueError, match="closed"):
            objects[index].handle
        if order.index(index) < order.index(1):
            run(objects[1], 2)


def test_a_character_keeps_its_world_and_scene():
    hero = start()[2]
    gc.collect()
    run(hero.world, 5)
    assert hero.mode == lope.Mode.WALKING


def test_a_hook_in_python_steers():
    _, world, hero = start()

    def slow_down(user, step):
        step.contents.pace.contents.max_walk_speed = 100
    extension = lope.defaults(raw.ExtensionDef, id=1, before=raw.ExtensionDefBeforeCallback(slow_down))
    raw.character_add_extension(hero.handle, extension)
    hero.move((1, 0, 0))
    run(world, 60)
    assert hero.velocity.x == pytest.approx(100)
    assert "Runs one tick" in raw.world_tick.__doc__
