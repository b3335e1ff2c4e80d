"""Indices of 32 bits that wrap around between neighbours, in a buffer of more than 2^32 bytes.

Only the pages at the buffer's two ends are ever touched, so it takes hardly any memory.
"""

import mmap
import unittest

import numpy as np
import pyopencl as cl

import clopt

WRAP = 1 << 32
MARGIN = 2048
ITEMS = 16
# `at` is near 2^32, and `last` near 2^31; `middle[INT_MIN]` is `big[0]`.
HEAD = """\
__kernel void k(__global uchar *restrict big, __global uint *restrict out, uint at, int last, int n)
{
    __global uchar *middle = big + 0x80000000L;
    uint i = get_global_id(0);
"""


class HugeBufferTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        [device, *_] = cl.get_platforms()[0].get_devices()
        if device.max_mem_alloc_size < WRAP + MARGIN or not device.type & cl.device_type.CPU:
            raise unittest.SkipTest("the device cannot use 4 GiB of the host's memory in place")
        cls.context = cl.Context([device])
        cls.queue = cl.CommandQueue(cls.context)
        cls.memory = np.frombuffer(mmap.mmap(-1, WRAP + MARGIN), np.uint8)
        cls.big = cl.Buffer(cls.context, cl.mem_flags.USE_HOST_PTR, hostbuf=cls.memory)

    def outcome(self, source, launch, at):
        ends = self.memory[:MARGIN], self.memory[WRAP - MARGIN:]
        random = np.random.default_rng(1)
        for end in ends:
            end[:] = random.integers(0, 256, len(end))
        out = np.zeros(4 * ITEMS, np.uint32)
        buffer = cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=out)
        kernel = cl.Kernel(cl.Program(self.context, source).build(), launch.kernel)
        kernel(self.queue, launch.global_size, launch.local_size, self.big, buffer, np.uint32(at),
               np.int32(at - WRAP // 2), np.int32(12))
        cl.enqueue_copy(self.queue, out, buffer)
        return np.concatenate([out, *ends])

    def check(self, passes, body, *, keeps=""):
        """`keeps` is text that the rewrite must have, lest safety be bought by doing nothing."""
        source = f"{HEAD}{body}\n}}\n"
        result = clopt.optimize(source, f"--relaunch=replace {passes}")
        self.assertIn(keeps, result.text)
        asked = clopt.Launch("k", (ITEMS,), (ITEMS,))
        for at in (WRAP - 6, WRAP - 7, WRAP - 600):
            np.testing.assert_array_equal(self.outcome(result.text, result.launch(*asked), at),
                                          self.outcome(source, asked, at), result.text)

    def widen(self, body, keeps="vload4(", target="cpu"):
        self.check(f"-p widen:width=4 --target {target}", body, keeps=keeps)

    def test_lanes_load_and_store(self):
        self.widen("big[at + i] += 1;")

    def test_lanes_go_backward(self):
        self.widen("out[i] = big[at + 11 - i];")

    def test_a_signed_index_that_was_narrowed(self):
        self.widen("int j = last + get_global_id(0); out[i] = middle[j];")

    def test_mad24(self):
        self.widen("int j = mad24((int)i, 1, last); out[i] = middle[j];")

    def test_a_moved_pointer_and_a_long_index(self):
        self.widen("""__global uchar *p = big + (at + i);
                      size_t j = at + i + 1;
                      out[i] = p[1] + 256 * big[j];""")

    def test_an_index_that_wraps_on_some_trips(self):
        self.widen("""uint sum = 0;
                      for (int k = 0; k < n; k++)
                          sum = 3 * sum + big[at - 40 + 4 * k + i];
                      out[i] = sum;""")

    def test_an_index_that_is_only_known_at_the_access(self):
        self.widen("""for (uint k = 1; k < 4; k += k)
                          big[at + out[k] + i] += k;
                      barrier(CLK_GLOBAL_MEM_FENCE);""")

    def test_loads_that_share_a_window(self):
        self.widen("out[i] = big[at + i] + 256 * big[at + i + 1];", "_piece", "nvidia")

    def test_a_window_over_two_pointers(self):
        self.widen("""__global uchar *ahead = big + 2;
                      uint j = at + i - 2;
                      out[i] = big[j] + 256 * ahead[j];""", "_piece", "nvidia")

    def test_channels(self):
        self.widen("""out[i] = big[at + 2 * i] + 256 * big[at + 2 * i + 1];
                      big[at + 2 * i] = i;
                      big[at + 2 * i + 1] = i + 100;""", "vstore4(")

    def test_rows_that_copies_share(self):
        self.check("-p coarsen:x=4:stride=1", "out[i] = big[at + i] + 256 * (big + 1)[at + i];")

    def test_copies_that_share_a_pointer(self):
        self.check("-p coarsen:x=4:stride=1", "__global uchar *p = big + (at + i); out[i] = *p;")

    def test_packed_statements(self):
        self.check("-p pack:width=4 --target cpu",
                   """if (i == 0) {
                          big[at + 4] = 1; big[at + 5] = 2; big[at + 6] = 3; big[at + 7] = 4;
                      }""", keeps="vstore4(")

    def test_packed_trips(self):
        self.check("-p pack:width=4 --target cpu",
                   """if (i == 0)
                          for (int k = 0; k < n; k++)
                              out[k] = big[at + k];""", keeps="vload4(")

    def test_packed_loads(self):
        self.check("-p pack:width=4 --target cpu",
                   """uint sum = 0;
                      for (int k = 0; k < n; k++)
                          sum = 3 * sum + big[at + k];
                      out[i] = sum + big[at + 4] + 2 * big[at + 5] + 3 * big[at + 6] +
                               4 * big[at + 7];""", keeps="vload4(")

    def test_cells_that_only_seem_to_be_one(self):
        self.check("-p promote", """if (i == 0)
                                        for (int k = 0; k < n; k++) {
                                            big[at + 8] += k;
                                            big[(size_t)at + 8] += 1;
                                        }""")

    def test_a_loop_that_a_group_shares(self):
        self.check("-p reduce --target nvidia",
                   """if (i == 0) {
                          uint sum = 0;
                          for (int k = 0; k < 40 * n; k++)
                              sum += big[at + k];
                          out[0] = sum;
                      }""", keeps="__local")

    def test_rows_that_go_through_a_tile(self):
        self.check("-p tile:items=16:width=16:depth=16 --target nvidia",
                   """uint sum = 0;
                      for (int k = 0; k < 3 * n; k++)
                          sum = 3 * sum + big[at - 100 + i * 40 + k];
                      out[i] = sum;""", keeps="__local")


if __name__ == "__main__":
    unittest.main()
