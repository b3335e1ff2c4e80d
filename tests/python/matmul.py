"""A pyopencl script with a naive matrix product. Usage: matmul.py [SIDE]

It runs as pyopencl's Program and as clopt's, and prints what ran and whether the bits agree.
"""

import sys

import numpy as np
import pyopencl as cl

import clopt.pyopencl

SOURCE = """
__kernel void product(__global const float *a, __global const float *b, __global float *c, int n)
{
    int row = get_global_id(0), column = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}
"""

n = int(sys.argv[1]) if len(sys.argv) > 1 else 64
[platform] = [found for found in cl.get_platforms() if "Portable" in found.name]
context = cl.Context(platform.get_devices()[:1])
queue = cl.CommandQueue(context)
a, b = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=matrix)
        for matrix in np.random.default_rng(1).random((2, n, n), dtype=np.float32))
products = []
for module in cl, clopt.pyopencl:
    product = module.Program(context, SOURCE).build().product
    c = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, a.size)
    product(queue, (n, n), None, a, b, c, np.int32(n))
    products.append(np.empty(a.size, np.uint8))
    cl.enqueue_copy(queue, products[-1], c)
print(product.launched.kernel, "same" if np.array_equal(*products) else "different")
