"""The scene of busy.c."""
import time
from array import array

import lope
from lope import raw

COUNT, TICKS = 1000, 300

scene = lope.Scene()
scene.add_box((-9000, -9000, -50), (19000, 19000, 0))
for i in range(8):
    scene.add_box((1000 + 100 * i, 0, 0), (2000, 9000, 30 + 30 * i))
scene.add_mesh([(3000, 0, 0), (4000, 0, 250), (4000, 9000, 250)], [(0, 1, 2)])
scene.add_water((5000, 0, 0), (6000, 9000, 200))
scene.add_box((7000, 0, 0), (8000, 4000, 40), id=1, flags=lope.SurfaceFlag.MOVING)
world = lope.World(scene, characters_collide=True)
moves = lope.defaults(raw.TraversalDef, world.space, hangs=True, wall_runs=True)
for i in range(COUNT):
    character = world.add_character((i % 32 * 280, i // 32 * 280, 260))
    if i % 10 == 0:
        raw.locomotion_create(character.handle, None, raw.Locomotion())
    elif i % 10 == 1:
        raw.traversal_create(character.handle, moves, raw.Traversal())

positions, seconds = array("d", [0] * 3 * COUNT), 0.0
for tick in range(TICKS):
    turn = tick // 30
    if tick % 30 == 0:
        inputs = array("d", (part for i in range(COUNT)
                             for part in ((i * 7 + turn * 3) % 5 - 2, (i * 3 + turn * 5) % 7 - 3, 0)))
        buttons = bytearray(lope.CommandFlag.JUMP_HELD * ((i + turn) % 4 == 0) for i in range(COUNT))
    start = time.perf_counter()
    scene.move_body(1, tick + 1, 1 / 60, (0, 3 * tick, 0))
    world.hold_inputs(inputs, buttons)
    world.tick(1 / 60)
    world.read(positions)
    seconds += time.perf_counter() - start
print(f"{world.state_hash:016x} {positions[-3]:.0f} {seconds * 1e9 / COUNT / TICKS:.0f}")
