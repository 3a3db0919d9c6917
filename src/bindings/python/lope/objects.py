"""Scenes, worlds and characters that free themselves, in any order."""
import ctypes
import re
import weakref
from array import array
from typing import Any, Callable, Generic, Iterable, NamedTuple, Self, Sequence, TypeVar

from . import raw
from .library import keep_message

Struct = TypeVar("Struct", bound=ctypes.Structure)
Handle = TypeVar("Handle", bound=ctypes.c_void_p)
Point = Sequence[float]

_log = raw.HostLogCallback(keep_message)


class Vec3(NamedTuple):
    x: float
    y: float
    z: float


def _given(point: Point) -> raw.Vec3:
    x, y, z = point
    return raw.Vec3(x, y, z)


def _taken(vector: raw.Vec3) -> Vec3:
    return Vec3(vector.x, vector.y, vector.z)


def _set_fields(struct: Struct, fields: dict[str, Any]) -> Struct:
    kinds = {each[0]: each[1] for each in struct._fields_}
    for name, value in fields.items():
        if name not in kinds:
            raise TypeError(f"{type(struct).__name__} has no field {name!r}")
        setattr(struct, name, _given(value) if kinds[name] is raw.Vec3 and isinstance(value, Sequence) else value)
    return struct


def defaults(kind: type[Struct], *arguments: Any, **fields: Any) -> Struct:
    """A struct as its init function fills it, but for `fields`. What is made from it raises with lope's messages."""
    struct = kind()
    init = getattr(raw, re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() + "_init")
    init(struct, ctypes.sizeof(struct), *arguments)
    setattr(struct, "_pointed_to", arguments)
    if hasattr(struct, "host"):
        struct.host.log = _log
    return _set_fields(struct, fields)


def _view(values: Any, code: str, item: Any, count: int) -> Any:
    """The memory of an array, or of numpy's, without a copy."""
    if values is None:
        return None
    view = memoryview(values)
    if view.format != code or view.nbytes != count * ctypes.sizeof(item):
        raise ValueError(f"the array must have {count * ctypes.sizeof(item)} bytes, of the type {code!r}")
    return (item * count).from_buffer(values)


class _Native(Generic[Handle]):
    """Destroyed when nothing refers to it, and before what it rests on."""

    def __init__(self, handle: Handle, destroy: Callable[[Handle], None], rests_on: object = None) -> None:
        self.handle = handle
        weakref.finalize(self, lambda _: destroy(handle), rests_on).atexit = False


class _Owner(Generic[Handle]):
    _native: _Native[Handle] | None

    @property
    def handle(self) -> Handle:
        """For lope.raw."""
        if self._native is None:
            raise ValueError(f"the {type(self).__name__} is closed")
        return self._native.handle

    def close(self) -> None:
        """Frees it now, or as soon as nothing else needs it."""
        self._native = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Scene(_Owner[raw.Scene]):
    """A level. The keywords of its `add` methods are the fields of raw.BodyDef."""

    def __init__(self, space: raw.Space | None = None) -> None:
        self.space = space or raw.space_unreal()
        handle = raw.Scene()
        raw.scene_create(defaults(raw.SceneDef, space=self.space), handle)
        self._native = _Native(handle, raw.scene_destroy)

    def add_box(self, low: Point, high: Point, **body: Any) -> None:
        raw.scene_add_box(self.handle, defaults(raw.BodyDef, **body), raw.Box(_given(low), _given(high)))

    def add_water(self, low: Point, high: Point, **body: Any) -> None:
        water = defaults(raw.WaterDef, box=raw.Box(_given(low), _given(high)))
        raw.scene_add_water(self.handle, defaults(raw.BodyDef, **body), water)

    def add_mesh(self, vertices: Iterable[Point], triangles: Iterable[Sequence[int]], **body: Any) -> None:
        numbers = [number for x, y, z in vertices for number in (x, y, z)]
        indices = array("I", (index for a, b, c in triangles for index in (a, b, c)))
        mesh = defaults(raw.MeshDef, vertex_count=len(numbers) // 3, triangle_count=len(indices) // 3,
                        double_vertices=(ctypes.c_double * len(numbers))(*numbers),
                        indices=(ctypes.c_uint32 * len(indices))(*indices))
        raw.scene_add_mesh(self.handle, defaults(raw.BodyDef, **body), mesh)

    def move_body(self, body: int, tick: int, seconds: float, position: Point,
                  rotation: Sequence[float] = (0, 0, 0, 1)) -> None:
        """`tick` is usually the world's `tick_number` plus 1."""
        raw.scene_move_body(self.handle, body, tick, seconds, raw.Pose(_given(position), raw.Quat(*rotation)))


class World(_Owner[raw.World]):
    """Characters in a scene. The keywords are the fields of raw.WorldDef."""

    def __init__(self, scene: Scene, **fields: Any) -> None:
        self.space = scene.space
        handle = raw.World()
        raw.world_create(defaults(raw.WorldDef, space=self.space, collision=raw.scene_collision(scene.handle),
                                  **fields), handle)
        self._native = _Native(handle, raw.world_destroy, scene._native)

    def __len__(self) -> int:
        return raw.world_character_count(self.handle)

    def add_character(self, position: Point = (0, 0, 0), preset: raw.Preset = raw.Preset.DEFAULT,
                      **settings: Any) -> "Character":
        """The keywords are the fields of Settings. It stays until it is closed, or the world is."""
        tuning = defaults(raw.Settings, self.space, preset, **settings)
        handle = raw.Character()
        definition = defaults(raw.CharacterDef, position=position, settings=ctypes.pointer(tuning))
        raw.character_create(self.handle, definition, handle)
        return Character(self, raw.character_id(handle))

    def tick(self, seconds: float) -> None:
        raw.world_tick(self.handle, seconds)

    @property
    def tick_number(self) -> int:
        return raw.world_tick_number(self.handle)

    @property
    def state_hash(self) -> int:
        return raw.world_hash(self.handle)

    def hold_inputs(self, inputs: Any = None, buttons: Any = None) -> None:
        """For every character in order of id: three doubles of input, and a byte of CommandFlag."""
        count = len(self)
        raw.world_hold_inputs(self.handle, _view(inputs, "d", raw.Vec3, count),
                              _view(buttons, "B", ctypes.c_uint8, count), count)

    def read(self, positions: Any = None, velocities: Any = None, yaws: Any = None, modes: Any = None) -> None:
        """Fills arrays of doubles, and for `modes` one of bytes."""
        count = len(self)
        raw.world_read_characters(self.handle, _view(positions, "d", raw.Vec3, count),
                                  _view(velocities, "d", raw.Vec3, count), _view(yaws, "d", ctypes.c_double, count),
                                  _view(modes, "B", ctypes.c_uint8, count), count)

    def save(self) -> bytes:
        size = ctypes.c_size_t()
        raw.world_save(self.handle, None, 0, size)
        saved = (ctypes.c_uint8 * size.value)()
        raw.world_save(self.handle, saved, size.value, size)
        return bytes(saved)

    def restore(self, saved: bytes) -> None:
        raw.world_restore(self.handle, (ctypes.c_uint8 * len(saved)).from_buffer_copy(saved), len(saved), None)


class Character:
    """One of a world's, by its id, so that one which has gone raises."""

    def __init__(self, world: World, character_id: int) -> None:
        self.world, self.id = world, character_id

    @property
    def handle(self) -> raw.Character:
        """For lope.raw."""
        handle = raw.world_find_character(self.world.handle, self.id)
        if not handle:
            raise ValueError("the Character is closed")
        return handle

    def close(self) -> None:
        if self.world._native:
            raw.character_destroy(raw.world_find_character(self.world.handle, self.id))

    @property
    def position(self) -> Vec3:
        return _taken(raw.character_position(self.handle))

    @property
    def velocity(self) -> Vec3:
        return _taken(raw.character_velocity(self.handle))

    @property
    def yaw(self) -> float:
        return raw.character_yaw(self.handle)

    @property
    def mode(self) -> raw.Mode:
        return raw.Mode(raw.character_mode(self.handle))

    @property
    def events(self) -> list[raw.Event]:
        """The last tick's."""
        count = ctypes.c_uint32()
        events = raw.character_events(self.handle, count)
        return [raw.Event.from_buffer_copy(events[i]) for i in range(count.value)]

    @property
    def settings(self) -> raw.Settings:
        """A copy. Change them with `tune`."""
        return raw.Settings.from_buffer_copy(raw.character_settings(self.handle).contents)

    def tune(self, **settings: Any) -> None:
        raw.character_set_settings(self.handle, _set_fields(self.settings, settings))

    def move(self, direction: Point) -> None:
        """Holds this input until the next call."""
        raw.pawn_hold_input(raw.character_pawn(self.handle), _given(direction))

    def jump(self, is_held: bool = True) -> None:
        raw.pawn_set_jump(raw.character_pawn(self.handle), is_held)

    def crouch(self, is_held: bool = True) -> None:
        raw.pawn_set_crouch(raw.character_pawn(self.handle), is_held)

    def teleport(self, position: Point) -> None:
        raw.character_teleport(self.handle, _given(position))

    def launch(self, velocity: Point) -> None:
        raw.character_launch(self.handle, _given(velocity), 0)
