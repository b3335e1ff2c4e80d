"""Optimizes a kernel at run time and runs it with pyopencl.  Usage: runtime.py [LIBCLOPT]"""

import ctypes
import sys

import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void window(__global const int* in, __global int* out)
{
    int i = get_global_id(0), best = 0;
    for (int k = 0; k < WIDTH; k++)
        if (in[i + k] > best) best = in[i + k];
    out[i] = best;
}
"""


class Result(ctypes.Structure):
    _fields_ = [("status", ctypes.c_int), ("log", ctypes.c_char_p), ("text", ctypes.c_char_p),
                ("length", ctypes.c_size_t), ("build_options", ctypes.c_char_p)]


def optimize(library: ctypes.CDLL, source: str, options: str) -> tuple[str, str]:
    """Returns the new source and the options to build it with."""
    library.clopt_optimize.restype = ctypes.POINTER(Result)
    data = source.encode()
    result = library.clopt_optimize(data, ctypes.c_size_t(len(data)), options.encode(), None)
    if not result:
        raise MemoryError
    try:
        if result.contents.status != 0:
            raise ValueError(result.contents.log.decode())
        return result.contents.text.decode(), result.contents.build_options.decode()
    finally:
        library.clopt_free(result)


def main() -> None:
    library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libclopt.so.0")
    width, count = 3, 1000
    text, options = optimize(library, SOURCE, f"-DWIDTH={width} -O1 --target cpu")
    print(text)

    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    values = np.random.default_rng(1).integers(0, 100, count + width - 1, dtype=np.int32)
    best = np.empty(count, np.int32)
    source = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    target = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, best.nbytes)
    cl.Program(context, text).build(options).window(queue, (count,), None, source, target)
    cl.enqueue_copy(queue, best, target)
    expected = np.max([values[k:k + count] for k in range(width)], axis=0)
    print(f"window: {count} values, {np.count_nonzero(best != expected)} wrong")


if __name__ == "__main__":
    main()
