"""Loads the library, and turns its refusals into exceptions."""
import ctypes
import threading
from pathlib import Path
from typing import Any

_library = ctypes.CDLL(str(Path(__file__).with_name("liblope.so")))
_library.lope_result_name.restype = ctypes.c_char_p
_last = threading.local()


class LopeError(Exception):
    """lope refused a call, and changed nothing. `result` is a raw.Result."""

    def __init__(self, result: int, message: str) -> None:
        super().__init__(message)
        self.result = result


def keep_message(user: Any, result: int, message: bytes | None) -> None:
    _last.refusal = (result, (message or b"").decode(errors="replace"))


def _check(result: Any, *call: Any) -> Any:
    logged, message = vars(_last).pop("refusal", (0, ""))
    if result != 0:
        raise LopeError(result, message if logged == result else _library.lope_result_name(result).decode())
    return result


def bind(name: str, comment: str, is_checked: bool, result: Any, *parameters: Any) -> Any:
    function = _library[name]
    function.__doc__, function.restype, function.argtypes = comment, result, parameters
    if is_checked:
        function.errcheck = _check
    return function


def lay_out(struct: Any, size: int, fields: list[tuple[str, Any, int]]) -> None:
    """The size and the offsets are those that the library's compiler has agreed to."""
    struct._fields_ = [(name, kind) for name, kind, _ in fields]
    if ctypes.sizeof(struct) != size or any(getattr(struct, name).offset != offset for name, _, offset in fields):
        raise ImportError(f"{struct.__name__} has another layout here")
