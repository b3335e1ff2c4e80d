"""A source-to-source optimizer for OpenCL C.

    result = clopt.optimize(source, "-O2 -DRADIUS=2")

`clopt.pyopencl.Program` does that for pyopencl, and `tune` searches for the fastest rewrite.
"""

from .result import Error, Launch, Remark, Result, optimize
from .tuning import Tuning, tune

__all__ = ["Error", "Launch", "Remark", "Result", "Tuning", "optimize", "tune"]
