"""Plots how high a jump goes, by how long its button is held, into jumps.png."""
from matplotlib import pyplot

import lope

TICK = 1 / 60


def jump_path(hold_seconds: float) -> list[lope.Vec3]:
    scene = lope.Scene()  # Centimetres, with X forward and Z up.
    scene.add_box((-500, -500, -50), (5000, 500, 0))
    world = lope.World(scene)
    hero = world.add_character(preset=lope.Preset.PLATFORMER, jump_max_hold_time=0.25)
    hero.move((1, 0, 0))
    path: list[lope.Vec3] = []
    while not any(event.type == lope.EventType.LANDED for event in hero.events):
        hero.jump(0.3 <= world.tick_number * TICK < 0.3 + hold_seconds)
        world.tick(TICK)
        path.append(hero.position)
    return path


def main() -> None:
    for seconds in (0.02, 0.1, 0.25):
        path = jump_path(seconds)
        pyplot.plot([point.x for point in path], [point.z for point in path], label=f"held for {seconds} s")
        print(f"held for {seconds} s: {max(point.z for point in path):.0f} cm")
    pyplot.xlabel("distance, cm")
    pyplot.ylabel("height, cm")
    pyplot.legend()
    pyplot.savefig("jumps.png")


if __name__ == "__main__":
    main()
