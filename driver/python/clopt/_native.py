"""The program and the library in the package, and clopt.h as ctypes has it.

ctypes releases the interpreter's lock for the length of each call.
"""

from __future__ import annotations

import functools
from ctypes import CDLL, POINTER, Structure, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

FOLDER = Path(__file__).parent / "native"
PROGRAM = FOLDER / "clopt"
DONE = 0
Sizes = c_size_t * 3


class CResult(Structure):
    # The text may hold NUL bytes, so it is read by its length.
    _fields_ = [("status", c_int), ("log", c_char_p), ("text", c_void_p), ("length", c_size_t),
                ("build_options", c_char_p)]


class CRemark(Structure):
    _fields_ = [("file", c_char_p), ("line", c_uint), ("column", c_uint), ("function", c_char_p),
                ("pass_name", c_char_p), ("status", c_char_p), ("message", c_char_p)]


@functools.cache
def library() -> CDLL:
    loaded = CDLL(str(FOLDER / "libclopt.so"))
    result, sizes = POINTER(CResult), POINTER(c_size_t)
    for name, returned, parameters in [
        ("optimize", result, [c_char_p, c_size_t, c_char_p, c_char_p]),
        ("optimize_for", result, [c_void_p, c_char_p, c_size_t, c_char_p, c_char_p]),
        ("remark_at", POINTER(CRemark), [c_void_p, c_size_t]),
        ("launch", c_char_p, [c_void_p, c_char_p, c_uint, sizes, sizes, sizes, sizes]),
        ("local_bytes", c_size_t, [c_void_p, c_char_p, c_uint, c_size_t]),
        ("diff", result, [c_void_p]),
        ("page", result, [c_void_p]),
        ("free", None, [c_void_p]),
    ]:
        function = getattr(loaded, f"clopt_{name}")
        function.restype, function.argtypes = returned, parameters
    return loaded


def encode(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")
