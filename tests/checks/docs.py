"""Each snippet in the manual matches the file that it names, and each link leads somewhere."""
import re
import sys
from pathlib import Path
from textwrap import dedent
from typing import Iterator
from urllib.parse import unquote

ROOT = Path(sys.argv[1]).resolve()
FENCE = re.compile(r"(?:^ *<!-- from (?P<source>\S+) -->\n)?^ *```(?P<language>\S*)\n(?P<code>.*?)^ *```$",
                   re.MULTILINE | re.DOTALL)
COMPILED_LANGUAGES = {"c", "cpp", "c++"}


def holds(source: Path, code: str) -> bool:
    """Whether the file has these lines in a row, at any indentation."""
    lines, wanted = source.read_text("utf-8").splitlines(), dedent(code).splitlines()
    return any(dedent("\n".join(lines[start:start + len(wanted)]) + "\n").splitlines() == wanted
               for start in range(len(lines)))


def is_built(source: Path) -> bool:
    build_files = (folder / "meson.build" for folder in source.parents if folder.is_relative_to(ROOT))
    return source.suffix not in (".c", ".cpp") or any(
        file.exists() and re.search(rf"['/]{re.escape(source.stem)}[.']", file.read_text("utf-8"))
        for file in build_files)


def snippet_faults(text: str) -> Iterator[str]:
    for fence in FENCE.finditer(text):
        name, first_line = fence["source"], fence["code"].strip().partition("\n")[0]
        if not name:
            if fence["language"].lower() in COMPILED_LANGUAGES:
                yield f"no <!-- from PATH --> stands before `{first_line}`"
        elif not (ROOT / name).is_file():
            yield f"{name} does not exist"
        elif not is_built(ROOT / name):
            yield f"no meson.build compiles {name}"
        elif not holds(ROOT / name, fence["code"]):
            yield f"the snippet `{first_line}` differs from {name}"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path, text: str) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))
    for link in re.findall(r'(?:\]\(|\bsrc=")(?!\w+:)([^)"\s]+)', prose):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists():
            yield f"the link {link} leads to no file"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield f"the link {link} leads to no heading"


def faults(page: Path) -> list[str]:
    text = page.read_text("utf-8")
    return [f"{page.relative_to(ROOT)}: {fault}" for fault in (*snippet_faults(text), *link_faults(page, text))]


def main() -> int:
    pages = [*ROOT.glob("*.md"), *(page for top in ("docs", "examples", "tests")
                                   for page in sorted((ROOT / top).rglob("*.md")))]
    found = [fault for page in pages for fault in faults(page)]
    print(*found, f"{len(pages)} pages checked", sep="\n")
    return 1 if found or not pages else 0


if __name__ == "__main__":
    sys.exit(main())
