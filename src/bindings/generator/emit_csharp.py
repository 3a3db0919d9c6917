"""The structs, enums and P/Invoke declarations, in C# 9."""
from html import escape
from json import dumps
from typing import Iterator

from api import Api, Enumeration, Function, Struct, Type, camel, comment_lines, pascal

NUMBERS = {"char": "byte", "int8_t": "sbyte", "uint8_t": "byte", "uint16_t": "ushort", "int32_t": "int",
           "uint32_t": "uint", "uint64_t": "ulong", "size_t": "nuint"}
ONE_BYTE = "MarshalAs(UnmanagedType.I1)"


def summary(comment: str) -> Iterator[str]:
    if comment:
        yield from (f"/// {line}" for line in ("<summary>", *comment_lines(escape(comment, False)), "</summary>"))


def spelled(api: Api, kind: Type) -> str:
    if kind.lengths:
        return f"{pascal(spelled(api, kind.item)) if kind.name in NUMBERS else spelled(api, kind.item)}Array" \
               f"{kind.lengths[0]}".replace("double", "Double")
    if kind.name in api.callbacks:
        return "IntPtr"
    if not kind.name.startswith("lope_"):
        return NUMBERS.get(kind.name, kind.name) + "*" * kind.pointers
    return pascal(kind.name) + "Handle" * (kind.name in api.handles) + "*" * kind.pointers


def is_fixed(kind: Type) -> bool:
    return len(kind.lengths) == 1 and not kind.name.startswith("lope_")


def field_name(struct: Struct, name: str) -> str:
    return pascal(name) + "Value" * (pascal(name) == pascal(struct.name))


def parameter_list(api: Api, function: Function) -> str:
    def declared(kind: Type) -> str:
        # An init function keeps the pointer, which a string would not outlast.
        if kind.is_text and function.name not in api.callbacks and not function.is_init:
            return "[MarshalAs(UnmanagedType.LPUTF8Str)] string"
        return f"[{ONE_BYTE}] " * (kind == Type("bool")) + spelled(api, kind)
    return ", ".join(f"{declared(each.type)} @{camel(each.name)}" for each in function.parameters)


def enumeration_of(enumeration: Enumeration) -> Iterator[str]:
    yield from summary(enumeration.comment)
    yield f"{'[Flags] ' * enumeration.is_flags}public enum {pascal(enumeration.name)} : uint {{"
    for name, value, comment in enumeration.values:
        yield from summary(comment)
        yield f"{pascal(name)} = {value},"
    yield "}"


def defaults_of(api: Api, struct: Struct, init: Function) -> Iterator[str]:
    name = pascal(struct.name)
    rest = init.parameters[2:]
    takes = [each.type.target if each.type.name in api.structs else each.type for each in rest]
    given = "".join(f", {'&' * (each.type.name in api.structs)}@{camel(each.name)}" for each in rest)
    declared = ", ".join(f"{spelled(api, kind)} @{camel(each.name)}" for each, kind in zip(rest, takes))
    yield from summary(init.comment or "The defaults.")
    yield f"public static {name} Defaults({declared}) {{"
    yield f"{name} value; LopeException.Check(Native.{pascal(init.name)}(&value, (nuint)sizeof({name}){given}));"
    if any(each.type == Type("lope_host") for each in struct.fields):
        yield "value.Host = LopeException.Host;"
    yield "return value; }"


def struct_of(api: Api, struct: Struct) -> Iterator[str]:
    yield from summary(struct.comment)
    yield f"public unsafe partial struct {pascal(struct.name)} {{"
    for each in struct.fields:
        name = field_name(struct, each.name)
        callback = f" Takes a pointer to a {pascal(each.type.name)}." * (each.type.name in api.callbacks)
        yield from summary(each.comment + callback)
        if is_fixed(each.type):
            yield f"public fixed {spelled(api, each.type.item)} {name}[{each.type.lengths[0]}];"
        else:
            yield f"[{ONE_BYTE}] " * (each.type == Type("bool")) + f"public {spelled(api, each.type)} {name};"
    for function in api.functions:
        if function.is_init and function.parameters[0].type.name == struct.name:
            yield from defaults_of(api, struct, function)
    yield "}"


def arrays_of(api: Api) -> Iterator[str]:
    """C# 9 has fixed buffers of numbers alone."""
    kinds = [each.type for struct in api.structs.values() for each in struct.fields if not is_fixed(each.type)]
    for name, kind in {spelled(api, k): k for whole in kinds for k in (whole, whole.item) if k.lengths}.items():
        item, length = spelled(api, kind.item), kind.lengths[0]
        yield f"public unsafe struct {name} {{ private {item} {', '.join(f'item{i}' for i in range(length))};"
        yield f"public ref {item} this[int index] {{ get {{ if ((uint)index >= {length}) {{"
        yield f"throw new ArgumentOutOfRangeException(nameof(index)); }} fixed ({item}* first = &item0) {{"
        yield "return ref first[index]; } } } }"


def function_of(api: Api, function: Function) -> Iterator[str]:
    name, parameters = pascal(function.name), parameter_list(api, function)
    imported = f'[DllImport(Library, EntryPoint = "{function.name}", CallingConvention = CallingConvention.Cdecl)]'
    yield from summary(function.comment)
    if function.result.is_text:
        given = ", ".join(f"@{camel(each.name)}" for each in function.parameters)
        yield f"public static string {name}({parameters}) => Marshal.PtrToStringUTF8({name}Text({given}));"
        yield f"{imported} private static extern IntPtr {name}Text({parameters});"
    else:
        yield imported + f" [return: {ONE_BYTE}]" * (function.result == Type("bool"))
        yield f"public static extern {spelled(api, function.result)} {name}({parameters});"


def layout_check(api: Api) -> Iterator[str]:
    yield from summary("Throws unless this runtime lays every struct out as the library's compiler did.")
    yield "public static void CheckLayouts() {"
    for struct in api.structs.values():
        name, layout = pascal(struct.name), api.layout(Type(struct.name), 8)
        places = "".join(
            f" || (byte*){'&' * (not is_fixed(each.type))}s.{field_name(struct, each.name)} != (byte*)&s + {offset}"
            for each, offset in zip(struct.fields, layout.offsets))
        yield f"{{ {name} s; if (sizeof({name}) != {layout.size}{places}) {{"
        yield f'throw new PlatformNotSupportedException("{name} has another layout here"); }} }}'
    yield "}"


def source(api: Api) -> Iterator[str]:
    yield "// <auto-generated/> From lope's headers.\n#pragma warning disable CS0169, CS1591"
    yield "using System;\nusing System.Runtime.InteropServices;\nnamespace Lope {"
    for enumeration in api.enumerations.values():
        yield from enumeration_of(enumeration)
    for name, comment in api.handles.items():
        yield from summary(comment)
        yield f"public struct {pascal(name)}Handle {{ }}"
    for struct in api.structs.values():
        yield from struct_of(api, struct)
    yield from arrays_of(api)
    for name, callback in api.callbacks.items():
        yield from summary(callback.comment)
        yield "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
        yield f"[return: {ONE_BYTE}]" * (callback.result == Type("bool"))
        yield f"public unsafe delegate {spelled(api, callback.result)} {pascal(name)}({parameter_list(api, callback)});"
    yield from summary("All of lope's C API. Pass a Result to LopeException.Check.")
    yield 'public static unsafe class Native {\nprivate const string Library = "lope";'
    for name, value, comment in api.constants:
        kind = {str: "string", float: "double"}.get(type(value), "uint" if value == 2**32 - 1 else "int")
        yield from summary(comment)
        yield f"public const {kind} {pascal(name)} = {dumps(value)};"
    for function in api.functions:
        yield from function_of(api, function)
    yield from layout_check(api)
    yield "} }"
