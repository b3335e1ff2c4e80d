// The cell that is skipped lies beyond the buffer, and is not the one that was loaded before.
__kernel void k(__global const float *in, __global float *out, int n, int last)
{
    int i = get_global_id(0);
    float own = in[i], sum = 0;
    for (int j = 0; j < n; j++) {
        if (j == last)
            continue;
        sum += fabs(in[j] - own);
    }
    out[i] = sum;
}
