"""Character movement. Scene, World and Character cover the usual, and lope.raw has the whole C API."""
from . import raw
from .library import LopeError
from .objects import Character, Scene, Vec3, World, defaults
from .raw import CommandFlag, EventType, Mode, Preset, Settings, SurfaceFlag

__all__ = ["Character", "CommandFlag", "EventType", "LopeError", "Mode", "Preset", "Scene", "Settings", "SurfaceFlag",
           "Vec3", "World", "defaults", "raw"]
