"""Writes one language's half of the binding, and the C that checks its layouts.

usage: generate.py LANGUAGE LOPE_H PACKAGE_FOLDER LAYOUTS_C
"""
import sys
from pathlib import Path
from typing import Iterator

import emit_csharp
import emit_javascript
import emit_python
from api import Api, Type, read_api


def layout_checks(api: Api, pointer_size: int) -> Iterator[str]:
    yield '#include "lope.h"'
    for name, struct in api.structs.items():
        layout = api.layout(Type(name), pointer_size)
        yield f'_Static_assert(sizeof({name}) == {layout.size}, "the binding has another size for {name}");'
        for member, offset in zip(struct.fields, layout.offsets):
            yield f'_Static_assert(offsetof({name}, {member.name}) == {offset}, "the binding has it elsewhere");'


def write(path: Path, lines: Iterator[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    language, header, package, layouts = sys.argv[1], *map(Path, sys.argv[2:])
    api = read_api(header)
    files = {"python": {"lope/raw.py": emit_python.module, "lope/raw.pyi": emit_python.stubs},
             "csharp": {"Native.g.cs": emit_csharp.source},
             "javascript": {"src/raw.ts": emit_javascript.source}}
    for name, emit in files[language].items():
        write(package / name, emit(api))
    write(layouts, layout_checks(api, 4 if language == "javascript" else 8))


if __name__ == "__main__":
    main()
