"""Joins the library into one lope.c and one lope.h.

usage: single_file.py ROOT VERSION OUTPUT_FOLDER SOURCE...
"""
import re
import sys
from pathlib import Path
from textwrap import indent
from typing import Iterator

INCLUDE = re.compile(r'\s*#\s*include\s*"(.+?)"')
GUARD = re.compile(r"^#ifndef (\w+)\n#define \1$", re.MULTILINE)
SOURCE_START = """#include "lope.h"

/* Clang excuses an unused inline function only in a header. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
"""


class Joiner:
    """Puts each quoted include in place. A header without a guard is a template, and goes in each time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.read: set[Path] = set()
        self.settled: set[Path] = set()

    def find(self, name: str, includer: Path) -> Path:
        for folder in (includer.parent, self.root / "include", self.root / "src"):
            if (folder / name).is_file():
                return (folder / name).resolve()
        sys.exit(f"{includer} includes {name}, which does not exist")

    def lines(self, path: Path, conditional: bool = False) -> Iterator[str]:
        if path in self.settled:
            return
        self.read.add(path)
        text = path.read_text("utf-8")
        guarded = path.suffix != ".c" and GUARD.search(text) is not None
        # Under a condition the compiler may skip this copy, so the next include needs its own.
        if guarded and not conditional:
            self.settled.add(path)
        yield f"/* ---- {path.relative_to(self.root).as_posix()} ---- */"
        depth = -1 if guarded else 0
        for line in text.splitlines():
            depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
            if include := INCLUDE.match(line):
                yield from self.lines(self.find(include[1], path), conditional or depth > 0)
            else:
                yield line

    def join(self, paths: list[Path]) -> str:
        return "".join(f"{line}\n" for path in paths for line in self.lines(path))


def banner(root: Path, version: str) -> str:
    licence = indent((root / "LICENSE").read_text("utf-8"), "   ")
    return f"/* lope {version}. This file is generated: change the sources instead.\n\n{licence}*/\n"


def write_dependencies(output: Path, paths: set[Path]) -> None:
    names = " ".join(path.as_posix().replace(" ", "\\ ") for path in sorted(paths))
    (output / "lope.d").write_text(f"{(output / 'lope.c').as_posix()}: {names}\n", "utf-8")


def main() -> None:
    root, version, output = Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3])
    sources = [Path(name).resolve() for name in sys.argv[4:]]
    layer_headers = [header for header in sorted((root / "include" / "lope").glob("*.h"))
                     if not (root / "src" / "adapters" / header.stem).is_dir()]
    joiner, top = Joiner(root), banner(root, version)
    (output / "lope.h").write_text(top + joiner.join(layer_headers), "utf-8")
    # The floating-point pragmas come before every function, whatever the first source includes.
    body = joiner.join([root / "src" / "core" / "compiler.h", *sources])
    (output / "lope.c").write_text(top + SOURCE_START + body, "utf-8")
    write_dependencies(output, joiner.read)


if __name__ == "__main__":
    main()
