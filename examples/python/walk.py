"""Walks a character up a step and makes it jump, through ctypes alone.

usage: walk.py PATH/TO/liblope.so
"""
import sys
from ctypes import (CDLL, Structure, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64,
                    c_void_p, sizeof)
from typing import Any, Callable, TypeVar

Definition = TypeVar("Definition", bound=Structure)
Host = c_void_p * 4
Space = c_double * 10


class Vec3(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class Box(Structure):
    _fields_ = [("min", Vec3), ("max", Vec3)]


# A definition carries its size, so lope refuses one that does not match its headers.
class SceneDef(Structure):
    _fields_ = [("size", c_uint32), ("host", Host), ("space", Space), ("history_ticks", c_uint32)]


class BodyDef(Structure):
    _fields_ = [("size", c_uint32), ("layers", c_uint32), ("id", c_uint64), ("pose", c_double * 7),
                ("material", c_uint32), ("flags", c_uint32), ("mass", c_double), ("enabled", c_bool),
                ("reserve_history", c_bool)]


class WorldDef(Structure):
    _fields_ = [("size", c_uint32), ("host", Host), ("space", Space), ("collision", c_void_p), ("simd", c_int),
                ("characters_collide", c_bool)]


class CharacterDef(Structure):
    _fields_ = [("size", c_uint32), ("id", c_uint64), ("position", Vec3), ("velocity", Vec3), ("yaw", c_double),
                ("mode", c_int), ("settings", c_void_p), ("max_events", c_uint32), ("max_sources", c_uint32),
                ("user", c_void_p)]


class Lope:
    """Calls lope_NAME. Every argument must be a ctypes value, so that ctypes knows its width."""

    def __init__(self, path: str) -> None:
        self.library = CDLL(path)

    def returning(self, result_type: type | None, name: str) -> Callable[..., Any]:
        function = self.library[f"lope_{name}"]
        function.restype = result_type
        return function

    def call(self, name: str, *arguments: object) -> None:
        if result := self.returning(c_int, name)(*arguments):
            raise RuntimeError(f"lope_{name}: {self.returning(c_char_p, 'result_name')(c_int(result)).decode()}")

    def defaults(self, noun: str, definition: Definition) -> Definition:
        self.call(f"{noun}_def_init", byref(definition), c_size_t(sizeof(definition)))
        return definition

    def create(self, noun: str, *arguments: object) -> c_void_p:
        created = c_void_p()
        self.call(f"{noun}_create", *arguments, byref(created))
        return created


def build_scene(lope: Lope) -> c_void_p:
    scene = lope.create("scene", byref(lope.defaults("scene", SceneDef())))
    body = lope.defaults("body", BodyDef())
    floor = Box(Vec3(-500, -500, -100), Vec3(2000, 500, 0))
    step = Box(Vec3(300, -500, 0), Vec3(2000, 500, 30))
    for box in (floor, step):
        lope.call("scene_add_box", scene, byref(body), byref(box))
    return scene


def walk(lope: Lope, world: c_void_p) -> None:
    character = lope.create("character", world, byref(lope.defaults("character", CharacterDef())))
    pawn = c_void_p(lope.returning(c_void_p, "character_pawn")(character))
    for tick in range(1, 151):
        lope.call("pawn_add_input", pawn, Vec3(1, 0, 0), c_double(1), c_bool(False))
        lope.call("pawn_set_jump", pawn, c_bool(tick == 70))
        lope.call("world_tick", world, c_double(1 / 60))
        if tick % 30 == 0:
            feet = lope.returning(Vec3, "character_position")(character)
            mode = lope.returning(c_char_p, "mode_name")(c_int(lope.returning(c_int, "character_mode")(character)))
            print(f"{tick / 60:.1f} s: {mode.decode()} at x {feet.x:.0f} cm, z {feet.z:.0f} cm")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    lope = Lope(sys.argv[1])
    scene = build_scene(lope)
    world_def = lope.defaults("world", WorldDef())
    world_def.collision = lope.returning(c_void_p, "scene_collision")(scene)
    world = lope.create("world", byref(world_def))
    walk(lope, world)
    lope.returning(None, "world_destroy")(world)
    lope.returning(None, "scene_destroy")(scene)


if __name__ == "__main__":
    main()
