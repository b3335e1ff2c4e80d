// An earlier pass leaves a slow path within a branch that the lanes disagree on.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int v = in[i], sum = 0;
    if (v > 0)
        for (int j = 0; j < n; j++)
            sum += v * in[j];
    out[i] = sum;
}
