"""No object files of the library call each other in a ring, and movement's folders call only downward.

usage: rings.py NM LIBRARY_BUILD_FOLDER
"""
import json
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterator

MOVEMENT_FOLDERS = ["views", "saving", "world", "modes", "rules", "state"]
Calls = dict[str, dict[str, str]]


def symbols(nm: str, path: str, *options: str) -> list[str]:
    listing = subprocess.run([nm, "--portability", *options, path], check=True, capture_output=True, text=True)
    return [line.split()[0] for line in listing.stdout.splitlines() if "lope_" in line]


def calls_between(nm: str, paths: list[str]) -> Calls:
    """For each file, the files that it uses, each with one of the names through which it does."""
    homes = {name: Path(path).stem for path in paths for name in symbols(nm, path, "--extern-only", "--defined-only")}
    return {Path(path).stem: {homes[name]: name for name in symbols(nm, path, "--undefined-only") if name in homes}
            for path in paths}


def rings(calls: Calls) -> Iterator[str]:
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        ring = error.args[1][::-1]
        yield "a ring: " + ", ".join(f"{a} uses {calls[a][b]}" for a, b in zip(ring, ring[1:]))


def depth_in_movement(name: str) -> int | None:
    depths = (depth for depth, folder in enumerate(MOVEMENT_FOLDERS) if name.startswith(f"movement_{folder}_"))
    return next(depths, None)


def upward_calls(calls: Calls) -> Iterator[str]:
    for caller, callees in calls.items():
        for callee, name in callees.items():
            own, other = depth_in_movement(caller), depth_in_movement(callee)
            if own is not None and other is not None and other < own:
                yield f"{caller} calls up to {name} in {callee}"


def built_objects(folder: Path) -> list[str]:
    """By the build's own list, since the objects of deleted sources stay in its folder."""
    commands = json.loads((folder.parent / "compile_commands.json").read_text("utf-8"))
    outputs = (folder.parent / command["output"] for command in commands)
    return [str(output) for output in outputs if output.parent.parent == folder and output.exists()]


def main() -> int:
    calls = calls_between(sys.argv[1], built_objects(Path(sys.argv[2])))
    found = [*rings(calls), *upward_calls(calls)]
    print(*found, f"{len(calls)} object files checked", sep="\n")
    return 1 if found or not any(calls.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
