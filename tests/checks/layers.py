"""Layers include only downward, and adapters and examples see only public headers."""
import re
import sys
from pathlib import Path
from typing import Iterator

BELOW = {
    "core": [],
    "input": ["core"],
    "pawn": ["core"],
    "player": ["input", "pawn"],
    "collision": ["core"],
    "scene": ["collision"],
    "movement": ["pawn", "collision"],
    "locomotion": ["movement"],
    "steering": ["movement"],
    "traversal": ["movement"],
    "net": ["movement"],
}
HEADER_LAYERS = {"keys": "input"}
SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".inc"}
ROOT = Path(sys.argv[1]).resolve()


def reach(layer: str) -> set[str]:
    return {layer}.union(*map(reach, BELOW[layer]))


def part_of(path: Path) -> str:
    """A layer's name, "adapters", or the top folder."""
    top, second = path.relative_to(ROOT).parts[:2]
    if top == "include":
        is_adapter = (ROOT / "src" / "adapters" / path.stem).is_dir()
        return "adapters" if is_adapter else HEADER_LAYERS.get(path.stem, path.stem)
    return second if top == "src" else top


def is_public(path: Path) -> bool:
    return path.is_relative_to(ROOT / "include")


def includes(path: Path) -> Iterator[Path]:
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text("utf-8"), re.MULTILINE):
        places = (folder / name for folder in (path.parent, ROOT / "include", ROOT / "src"))
        found = next((place for place in places if place.is_file()), None)
        if found:
            yield found.resolve()


def may_include(path: Path, header: Path) -> bool:
    part = part_of(path)
    if is_public(path) and not is_public(header):
        return False
    if part in BELOW:
        return part_of(header) in reach(part)
    return is_public(header) or part_of(header) == part


def faults(path: Path) -> Iterator[str]:
    if part_of(path) not in (*BELOW, "adapters", "examples"):
        yield "is in no known layer"
        return
    for header in includes(path):
        if not may_include(path, header):
            yield f"may not include {header.relative_to(ROOT)}"


def main() -> int:
    paths = [path for top in ("include", "src", "examples") for path in sorted((ROOT / top).rglob("*"))
             if path.suffix in SUFFIXES]
    found = [f"{path.relative_to(ROOT)} {fault}" for path in paths for fault in faults(path)]
    print(*found, f"{len(paths)} files checked", sep="\n")
    return 1 if found or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
