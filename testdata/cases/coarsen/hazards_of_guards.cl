// The first test reads a variable that changes later, and the last branch hides a name.
__kernel void k(__global const int *in, __global int *out, int size)
{
    const int i = get_global_id(0);
    int end = size;
    if (i + 1 < end)
        out[i + 64] = 1;
    end += 2;
    const int value = in[max(i - 1, 0)] + end;
    out[i] = value;
    if (i < size - 2) {
        const int value = in[i + 2];
        out[i + 32] = value;
    }
}
