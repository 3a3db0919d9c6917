"""The public API, as clang parses it from the joined lope.h."""
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import wrap
from typing import Any

Node = dict[str, Any]

NUMBER_SIZES = {"bool": 1, "char": 1, "int8_t": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4,
                "float": 4, "uint64_t": 8, "double": 8}


@dataclass(frozen=True)
class Type:
    """A name, under so many pointers, in arrays of these lengths."""
    name: str
    pointers: int = 0
    is_const: bool = False
    lengths: tuple[int, ...] = ()

    @property
    def is_text(self) -> bool:
        return self.name == "char" and self.pointers == 1 and self.is_const

    @property
    def target(self) -> "Type":
        return Type(self.name, self.pointers - 1, self.is_const)

    @property
    def item(self) -> "Type":
        return Type(self.name, self.pointers, self.is_const, self.lengths[1:])


@dataclass
class Member:
    name: str
    type: Type
    comment: str = ""


@dataclass
class Function:
    name: str
    result: Type
    parameters: list[Member]
    comment: str

    @property
    def is_init(self) -> bool:
        return self.name.endswith("_init")


@dataclass
class Struct:
    name: str
    fields: list[Member]
    comment: str


@dataclass
class Enumeration:
    name: str
    values: list[tuple[str, int, str]]  # Each without the prefix that all share, and with its comment.
    comment: str

    @property
    def is_flags(self) -> bool:
        return self.name.endswith("_flag") or all(value & (value - 1) == 0 < value for _, value, _ in self.values)


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: list[int] = field(default_factory=list)


@dataclass
class Api:
    constants: list[tuple[str, int | float | str, str]] = field(default_factory=list)
    enumerations: dict[str, Enumeration] = field(default_factory=dict)
    handles: dict[str, str] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)

    def layout(self, kind: Type, pointer_size: int) -> Layout:
        """By natural alignment. layouts.c holds the compiler to it."""
        if kind.lengths:
            item = self.layout(kind.item, pointer_size)
            return Layout(item.size * kind.lengths[0], item.alignment)
        if kind.pointers or kind.name == "size_t":
            return Layout(pointer_size, pointer_size)
        if kind.name not in self.structs:
            size = 4 if kind.name in self.enumerations else NUMBER_SIZES[kind.name]
            return Layout(size, size)
        whole = Layout(0, 1)
        for member in self.structs[kind.name].fields:
            part = self.layout(member.type, pointer_size)
            whole.offsets.append(whole.size + -whole.size % part.alignment)
            whole.size = whole.offsets[-1] + part.size
            whole.alignment = max(whole.alignment, part.alignment)
        whole.size += -whole.size % whole.alignment
        return whole


def bare(name: str) -> str:
    return name.removeprefix("lope_").removeprefix("LOPE_")


def pascal(name: str) -> str:
    joined = "".join(word.capitalize() for word in bare(name).split("_"))
    return f"Digit{joined}" if joined[0].isdigit() else joined


def camel(name: str) -> str:
    return pascal(name)[0].lower() + pascal(name)[1:]


def comment_lines(comment: str) -> list[str]:
    return wrap(comment, 110)


def plain(comment: str) -> str:
    return " ".join(re.sub(r"\n\s*\*", " ", comment).split())


class Reader:
    def __init__(self, header: Path) -> None:
        self.source = header.read_bytes()
        self.api = Api()

    def text_of(self, node: Node) -> str:
        begin, end = (node["range"][side].get("expansionLoc", node["range"][side]) for side in ("begin", "end"))
        return self.source[begin["offset"]:end["offset"] + end["tokLen"]].decode()

    def comment_of(self, node: Node) -> str:
        """A group's heading belongs to no single declaration."""
        texts = [self.text_of(inner) for inner in children(node, "FullComment")]
        return "" if not texts or re.search(r"@(name|file|[{}])", texts[0]) else plain(texts[0])

    def type_of(self, spelling: str) -> Type:
        name = re.sub(r"\b(const|struct|enum)\b|\[\d+\]|[* ]", "", spelling).replace("_Bool", "bool")
        lengths = tuple(int(length) for length in re.findall(r"\[(\d+)\]", spelling))
        return Type(self.api.aliases.get(name, name), spelling.count("*"), spelling.startswith("const"), lengths)

    def read_callback(self, name: str, node: Node) -> None:
        spelling = node["type"]["qualType"]
        kinds = spelling[spelling.rindex("(") + 1:-1].split(", ")
        names = re.findall(r"(\w+)\s*[,)]", self.text_of(node))[-len(kinds):]
        parameters = [Member(each, self.type_of(kind)) for each, kind in zip(names, kinds, strict=True)]
        self.api.callbacks[name] = Function(name, self.type_of(spelling.split("(")[0]), parameters,
                                            self.comment_of(node))

    def read_field(self, owner: str, node: Node) -> Member:
        if "(*)" not in node["type"]["qualType"]:
            return Member(node["name"], self.type_of(node["type"]["qualType"]), self.comment_of(node))
        name = f"{owner}_{node['name']}_callback"
        self.read_callback(name, node)
        return Member(node["name"], Type(name, 1), self.comment_of(node))

    def read_enumeration(self, node: Node) -> None:
        constants = children(node, "EnumConstantDecl")
        words = [constant["name"].split("_") for constant in constants]
        shared = 0
        while all(len(name) > shared + 1 and name[shared] == words[0][shared] for name in words):
            shared += 1
        values, value = [], -1
        for name, constant in zip(words, constants):
            given = re.search(r'"kind": "ConstantExpr".*?"value": "(-?\d+)"', json.dumps(constant))
            value = int(given[1]) if given else value + 1
            values.append(("_".join(name[shared:]), value, self.comment_of(constant)))
        self.api.enumerations[node["name"]] = Enumeration(node["name"], values, self.comment_of(node))

    def read_typedef(self, node: Node) -> None:
        name, spelling = node["name"], node["type"]["qualType"]
        if "(" in spelling:
            self.read_callback(name, node)
        elif spelling in NUMBER_SIZES:
            self.api.aliases[name] = spelling
        elif name in self.api.structs:
            self.api.structs[name].comment = self.comment_of(node)
        elif name in self.api.enumerations:
            self.api.enumerations[name].comment = self.comment_of(node)
        else:
            self.api.handles[name] = self.comment_of(node)

    def read_declaration(self, node: Node) -> None:
        name = node["name"]
        if node["kind"] == "EnumDecl":
            self.read_enumeration(node)
        elif node["kind"] == "TypedefDecl":
            self.read_typedef(node)
        elif node["kind"] == "FunctionDecl":
            parameters = [Member(each["name"], self.type_of(each["type"]["qualType"]))
                          for each in children(node, "ParmVarDecl")]
            result = self.type_of(node["type"]["qualType"].split("(")[0])
            self.api.functions.append(Function(name, result, parameters, self.comment_of(node)))
        elif node.get("completeDefinition"):
            self.api.handles.pop(name, None)
            self.api.structs[name] = Struct(name, [self.read_field(name, f) for f in children(node, "FieldDecl")], "")

    def read_constants(self) -> None:
        """Macros are gone by the time of the tree, and these are all literals."""
        pattern = r'(?:/\*\*((?:[^*]|\*(?!/))*)\*/\n)?#define (LOPE_\w+) (UINT32_MAX|[\d.e]+|"\w+")$'
        for comment, name, value in re.findall(pattern, self.source.decode(), re.MULTILINE):
            self.api.constants.append((name, 2**32 - 1 if value == "UINT32_MAX" else json.loads(value), plain(comment)))


def children(node: Node, kind: str) -> list[Node]:
    return [inner for inner in node.get("inner", []) if inner.get("kind") == kind]


def read_api(header: Path) -> Api:
    command = ["clang", "-xc", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(header)]
    reader = Reader(header)
    for node in json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["inner"]:
        if node.get("name", "").startswith("lope_"):
            reader.read_declaration(node)
    reader.read_constants()
    return reader.api
