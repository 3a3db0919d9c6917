"""lope.raw, on ctypes, and its stubs."""
import keyword
from typing import Iterator

from api import Api, Function, Type, bare, pascal

NUMBERS = {"bool": "c_bool", "char": "c_char", "int8_t": "c_int8", "uint8_t": "c_uint8", "uint16_t": "c_uint16",
           "int32_t": "c_int32", "uint32_t": "c_uint32", "uint64_t": "c_uint64", "size_t": "c_size_t",
           "float": "c_float", "double": "c_double"}
HEADING = '"""All of lope\'s C API. Generated from its headers. A call that is refused raises LopeError."""'


def name_of(name: str) -> str:
    name = bare(name)
    return f"DIGIT_{name}" if name[0].isdigit() else f"{name}_" if keyword.iskeyword(name) else name


def ctype(api: Api, kind: Type) -> str:
    if kind.lengths:
        return f"({ctype(api, kind.item)} * {kind.lengths[0]})"
    if kind.pointers == 1 and (kind.name in api.handles or kind.name in api.callbacks):
        return pascal(kind.name)
    if kind.pointers == 1 and kind.name in ("char", "void"):
        return f"c.c_{kind.name}_p"
    if kind.pointers:
        return f"c.POINTER({ctype(api, kind.target)})"
    if kind.name in api.structs or kind.name == "void":
        return "None" if kind.name == "void" else pascal(kind.name)
    return f"c.{NUMBERS.get(kind.name, 'c_uint32')}"


def annotation(api: Api, kind: Type, is_given: bool = False) -> str:
    if kind.lengths:
        return "c.Array[Any]"
    if kind.is_text:
        return "bytes | None"
    if kind.pointers == 1 and kind.name in api.handles:
        return pascal(kind.name) + " | None" * is_given
    if kind.pointers == 1 and kind.name in api.structs:
        name = pascal(kind.name)
        return f"{name} | c._Pointer[{name}] | c.Array[{name}] | None" if is_given else f"c._Pointer[{name}]"
    if kind.pointers:
        return "Any"
    if kind.name in api.structs:
        return pascal(kind.name)
    return {"void": "None", "bool": "bool", "float": "float", "double": "float"}.get(kind.name, "int")


def signature(api: Api, function: Function) -> str:
    return ", ".join(ctype(api, kind) for kind in (function.result, *(each.type for each in function.parameters)))


def enumerations(api: Api) -> Iterator[str]:
    for name, enumeration in api.enumerations.items():
        yield f"class {pascal(name)}(enum.{'IntFlag' if enumeration.is_flags else 'IntEnum'}):"
        yield f"    {enumeration.comment!r}"
        for value_name, value, comment in enumeration.values:
            yield f"    {name_of(value_name)} = {value}\n    {comment!r}"
    for name, comment in api.handles.items():
        yield f"class {pascal(name)}(c.c_void_p):\n    {comment!r}"


def module(api: Api) -> Iterator[str]:
    yield f"{HEADING}\nimport ctypes as c\nimport enum\nfrom .library import bind, lay_out"
    yield from (f"{bare(name)} = {value!r}" for name, value, _ in api.constants)
    yield from enumerations(api)
    yield from (f"class {pascal(name)}(c.Structure):\n    {struct.comment!r}" for name, struct in api.structs.items())
    yield from (f"{pascal(name)} = c.CFUNCTYPE({signature(api, each)})" for name, each in api.callbacks.items()
                if all(p.type.pointers or p.type.name not in api.structs for p in each.parameters))
    made = {name for name, each in api.callbacks.items()
            if all(p.type.pointers or p.type.name not in api.structs for p in each.parameters)}
    for name, struct in api.structs.items():
        # One that takes a struct by value must wait until that has its fields.
        for waiting in sorted({each.type.name for each in struct.fields} & api.callbacks.keys() - made):
            made.add(waiting)
            yield f"{pascal(waiting)} = c.CFUNCTYPE({signature(api, api.callbacks[waiting])})"
        layout = api.layout(Type(name), 8)
        fields = ", ".join(f"({name_of(each.name)!r}, {ctype(api, each.type)}, {offset})"
                           for each, offset in zip(struct.fields, layout.offsets))
        yield f"lay_out({pascal(name)}, {layout.size}, [{fields}])"
    yield from (f"{pascal(name)} = c.CFUNCTYPE({signature(api, each)})" for name, each in api.callbacks.items()
                if name not in made)
    for function in api.functions:
        is_checked = function.result == Type("lope_result")
        yield (f"{name_of(function.name)} = "
               f"bind({function.name!r}, {function.comment!r}, {is_checked}, {signature(api, function)})")


def stubs(api: Api) -> Iterator[str]:
    yield f"{HEADING}\nimport ctypes as c\nimport enum\nfrom typing import Any, Callable"
    yield from (f"{bare(name)}: {type(value).__name__}\n{comment!r}" for name, value, comment in api.constants)
    yield from enumerations(api)
    for name, struct in api.structs.items():
        yield f"class {pascal(name)}(c.Structure):\n    {struct.comment!r}"
        for each in struct.fields:
            yield f"    {name_of(each.name)}: {annotation(api, each.type)}\n    {each.comment!r}"
    for name, callback in api.callbacks.items():
        kinds = ", ".join(annotation(api, each.type) for each in callback.parameters)
        yield (f"def {pascal(name)}(function: Callable[[{kinds}], {annotation(api, callback.result)}], /) -> Any:\n"
               f"    {callback.comment!r}")
    for function in api.functions:
        parameters = [f"{name_of(each.name)}: {annotation(api, each.type, True)}" for each in function.parameters]
        yield (f"def {name_of(function.name)}({', '.join(parameters + ['/'] * bool(parameters))})"
               f" -> {annotation(api, function.result)}:\n    {function.comment!r}")
