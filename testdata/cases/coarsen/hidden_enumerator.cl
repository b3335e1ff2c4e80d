// `at` cannot be worked out again in the branch, where SHIFT is another number.
enum { SHIFT = 3 };

__kernel void k(__global const int *in, __global int *out, int n)
{
    int i = get_global_id(0);
    int at = (i * i + SHIFT) & 31;
    out[i] = in[at];
    if (n > 3) {
        enum { SHIFT = 9 };
        out[i + 32] = in[at] + SHIFT;
    }
}
