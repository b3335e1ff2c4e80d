// The same within a guard that wraps the kernel, under the old launch, whose size does not divide.
// `n` is 3, and `width` is 40.
__kernel void k(__global const int *in, __global int *out, int n, int width)
{
    const int i = get_global_id(0);
    __global int *cell = out + i;
    int limit = width, hidden = width, *pointer = &hidden;
    int loaded = in[i + 226];
    if (i < width) {
        limit = 6;
        *pointer = 9;
        if (i < limit - 1)
            cell[0] += 1;
        if (i < hidden - 1)
            cell[32] += 1;
        if (n < 0) {
            if (i < in[n * 1000] - 1)
                cell[64] += i / in[n * 2000];
        }
        if (i - 2u < width - 1u)
            cell[96] += 1;
        if (i - 9u < width - 1u)
            cell[96] += 2;
        if (i + 0u < n - 4 - 1)
            cell[96] += 4;
        cell[128] += loaded + get_global_size(0) + (i - 6) / (width - 30) + (i - 6) % (width - 30);
        cell[160] += i < 2 ? in[i + 254] + in[i + 253] : 0;
        cell[192] += n < 0 ? in[i + 1000] + in[i + 1001] : in[i];
    }
}
