// Loads that only seem to share a window, stores that only seem to interleave, and vectors that
// only seem to be aligned. `n` is 3.
__constant int table[36] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};

__kernel void k(__global const int *in, __global int *out, int n, __global int *other,
                __local int *const line)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    __global int *cell = out + i;
    cell[0] = in[i] + other[i + 1];
    cell[32] = ((__global const short *)in)[i] + ((__global const short *)in)[i + 1];
    __global const int *moving = in;
    int first = moving[i];
    moving += 5;
    int second = moving[i + 1];
    cell[64] = first * 3 + second;

    int next = i, divided = 4, chosen = 0;
    next++;
    divided /= 4;
    if (n)
        chosen = 1;
    const bool one = 4;
    cell[96] = in[next];
    cell[128] = in[i + divided];
    cell[160] = in[i + chosen];
    cell[192] = in[i + (n < 0 ? 0 : 1)];
    cell[224] = in[i + one];
    cell[256] = in[i + 8 % (n + 2)];
    cell[288] = in[i + 2];
    line[lid] = table[i];
    cell[320] = line[lid];

    out[2 * i + 512] = first + 1;
    other[2 * i + 513] = second + 1;
    line[lid] = 0;
    out[2 * i + 640] = first + 2;
    int stored = out[2 * i + 640] + 1;
    out[2 * i + 641] = stored;
    line[lid] = 1;
    ((__global short *)out)[2 * i + 1536] = first + 3;
    ((__global short *)out)[2 * i + 1537] = second + 3;
}
