"""Sums up `meson test` in a build folder: what was left out, then the count of single tests."""
import json
import re
import sys
from collections import Counter
from pathlib import Path

OPTIONAL_PARTS = {
    "jansson": "the JSON adapter and lope-sim (jansson)",
    "tinygltf": "levels from files (tinygltf, tinyobjloader and GLU)",
    "sdl2": "the SDL2 adapter and the playground (SDL2)",
    "sdl3": "the SDL3 adapter (SDL3)",
    "enet": "the network example (ENet)",
    "jolt": "the Jolt adapter (Jolt)",
    "bullet": "the Bullet adapter (Bullet)",
}


def skipped_parts(build: Path) -> list[str]:
    dependencies = json.loads((build / "meson-info" / "intro-dependencies.json").read_text())
    found = " ".join(dependency["name"].lower() for dependency in dependencies)
    return [part for package, part in OPTIONAL_PARTS.items() if package not in found]


def count_program(result: str, output: str) -> Counter[str]:
    """Counts a program's TAP lines. A program without any, or one that dies between tests, counts once."""
    counts: Counter[str] = Counter()
    for line in re.findall(r"^(?:not )?ok \d+.*", output, re.MULTILINE):
        counts["skipped" if "# SKIP" in line else "passed" if line.startswith("ok") else "failed"] += 1
    planned = sum(map(int, re.findall(r"^1\.\.(\d+)$", output, re.MULTILINE)))
    if result not in ("OK", "SKIP", "EXPECTEDFAIL") or sum(counts.values()) < planned:
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["skipped" if result == "SKIP" else "passed"] = 1
    return counts


def main() -> int:
    build = Path(sys.argv[1])
    total: Counter[str] = Counter()
    for line in (build / "meson-logs" / "testlog.json").read_text().splitlines():
        program = json.loads(line)
        counts = count_program(program["result"], program.get("stdout") or "")
        if counts["skipped"]:
            print(f"Skipped {counts['skipped']} in {program['name']}")
        total += counts
    for part in skipped_parts(build):
        print(f"Skipped {part}: the package is missing or turned off")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 0 if total["passed"] and not total["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
