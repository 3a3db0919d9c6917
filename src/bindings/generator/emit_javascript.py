"""The types and the table of calls, in TypeScript. runtime.ts explains the codes."""
from json import dumps
from typing import Iterator

from api import Api, Function, Member, Type, bare, camel, comment_lines, pascal

CODES = {"bool": "bool", "char": "u8", "int8_t": "i8", "uint8_t": "u8", "uint16_t": "u16", "int32_t": "i32",
         "uint32_t": "u32", "uint64_t": "u64", "size_t": "u32", "float": "f32", "double": "f64", "void": "void"}
RESERVED = {"function", "default", "new", "in", "delete"}


def documented(comment: str) -> Iterator[str]:
    if comment:
        yield "/** " + "\n * ".join(comment_lines(comment)) + " */"


def code(api: Api, kind: Type) -> str:
    if kind.lengths:
        return f"{kind.lengths[0]}:{code(api, kind.item)}"
    if kind.is_text:
        return "text"
    if kind.name in api.callbacks:
        callback = api.callbacks[kind.name]
        return "(" + " ".join(code(api, each) for each in (callback.result, *(p.type for p in callback.parameters)))
    if kind.pointers == 1 and (kind.name in api.handles or kind.name == "void"):
        return "u32"
    if kind.pointers:
        return "*&"[kind.is_const] + code(api, kind.target)
    return pascal(kind.name) if kind.name in api.structs else CODES.get(kind.name, "u32")


def spelled(api: Api, kind: Type, is_given: bool) -> str:
    if kind.lengths:
        return f"{spelled(api, kind.item, is_given)}[]"
    if kind.is_text:
        return "(string | null)"
    if kind.name in api.callbacks:
        return f"({pascal(kind.name)} | number | null)"
    if kind.pointers == 1 and kind.name in api.handles:
        return f"({pascal(kind.name)}Handle | null)" if is_given else f"{pascal(kind.name)}Handle"
    if kind.pointers and kind.name != "void" and is_given:
        return f"Pointer<{spelled(api, kind.target, False)}>"
    if kind.name.startswith("lope_") and not kind.pointers:
        return pascal(kind.name)
    return "number" if kind.pointers else {"bool": "boolean", "uint64_t": "bigint", "void": "void"}.get(kind.name,
                                                                                                        "number")


def declared(api: Api, parameters: list[Member], is_given: bool) -> str:
    return ", ".join(f"{camel(each.name)}{'_' * (each.name in RESERVED)}: {spelled(api, each.type, is_given)}"
                     for each in parameters)


def function_of(api: Api, function: Function) -> Iterator[str]:
    codes, taken = [], []
    result = "void" if function.result == Type("lope_result") else spelled(api, function.result, False)
    for index, each in enumerate(function.parameters):
        before = function.parameters[index - 1].type
        is_made = each.type.pointers == 2 and each.type.name in api.handles
        if is_made or (function.is_init and index == 0):
            codes.append("=" + code(api, each.type.target))
            result = spelled(api, each.type.target, False)
        elif each.type == Type("size_t") and index > 0 and before.pointers and before.name in api.structs:
            codes.append("#" + pascal(before.name))
        else:
            codes.append(code(api, each.type))
            taken.append(each)
    returned = "result" if function.result == Type("lope_result") else code(api, function.result)
    yield from documented(function.comment)
    yield (f"export const {camel(function.name)} = bind({dumps(function.name)}, {dumps(returned)}, {dumps(codes)})"
           f" as ({declared(api, taken, True)}) => {result};")


def source(api: Api) -> Iterator[str]:
    yield "// All of lope's C API. Generated from its headers."
    yield "import { bind, blankOf, defineStruct, readAt, type Handle, type Pointer } from './runtime.js';"
    for name, value, comment in api.constants:
        yield from documented(comment)
        yield f"export const {bare(name)} = {dumps(value)};"
    for name, enumeration in api.enumerations.items():
        yield from documented(enumeration.comment)
        yield f"export enum {pascal(name)} {{"
        for value_name, number, comment in enumeration.values:
            yield from documented(comment)
            yield f"  {pascal(value_name)} = {number},"
        yield "}"
    for name, comment in api.handles.items():
        yield from documented(comment)
        yield f"export type {pascal(name)}Handle = Handle<{dumps(name)}>;"
    for name, callback in api.callbacks.items():
        yield from documented(callback.comment)
        yield (f"export type {pascal(name)} = ({declared(api, callback.parameters, False)})"
               f" => {spelled(api, callback.result, False)};")
    for name, struct in api.structs.items():
        layout = api.layout(Type(name), 4)
        assert len(struct.fields) > 1, f"WebAssembly would pass {name} as its one field"
        yield from documented(struct.comment)
        yield f"export interface {pascal(name)} {{"
        for each in struct.fields:
            yield from documented(each.comment)
            yield f"  {camel(each.name)}: {spelled(api, each.type, True)};"
        fields = [(camel(each.name), code(api, each.type), at) for each, at in zip(struct.fields, layout.offsets)]
        yield f"}}\ndefineStruct({dumps(pascal(name))}, {layout.size}, {dumps(fields)});"
    yield "export interface Structs {"
    yield from (f"  {pascal(name)}: {pascal(name)};" for name in api.structs)
    yield "}\n/** Copies the struct at an address that lope gave, or one of an array's. */"
    yield "export const read = readAt as <N extends keyof Structs>(name: N, address: number, index?: number)" \
          " => Structs[N];"
    yield "/** A struct of zeros, for a call to fill. */"
    yield "export const blank = blankOf as <N extends keyof Structs>(name: N) => Structs[N];"
    for function in api.functions:
        yield from function_of(api, function)
