"""A pyopencl script that knows nothing of clopt: it fades one picture into another."""

import sys
import time
import zlib

import numpy
import pyopencl
import pyopencl.array
from pyopencl.elementwise import ElementwiseKernel

size, steps = map(int, sys.argv[1:])
[platform] = [each for each in pyopencl.get_platforms() if "Portable" in each.name]
context = pyopencl.Context(platform.get_devices()[:1])
queue = pyopencl.CommandQueue(context)
fade = ElementwiseKernel(context, "uchar* a, const uchar* b, int share",
                         "a[i] = (a[i] * (256 - share) + b[i] * share) >> 8", "fade")
random = numpy.random.default_rng(1)
a, b = (pyopencl.array.to_device(queue, random.integers(0, 256, size, numpy.uint8)) for _ in "ab")
for step in range(steps + 1):
    fade(a, b, 1 + step % 16)
    a += b
    if step == 0:
        queue.finish()
        start = time.process_time()
print(zlib.crc32(a.get()))
print(f"loop: {time.process_time() - start:.3f} s of CPU time", file=sys.stderr)
