// Loops that start at an id, or break on one, run as vectors while all lanes are in range.
__kernel void k(__global const int *in, __global int *out, uint n)
{
    size_t at = get_global_id(0);
    int i = get_global_id(0), sum = 0;
    while (at < n) {
        sum += in[at];
        at += get_global_size(0);
    }
    for (int step = 0; step < 256; step += 32) {
        if (i + step >= n)
            break;
        out[i + step] += sum + (in[i] > 0 ? in[i + step] : 1);
    }
}
