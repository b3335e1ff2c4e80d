// Each work-item has loaded the body that it skips. Its mass may be loaded by none.
__kernel void k(__global const float2 *body, __global const float *mass, __global float *out, int n)
{
    int i = get_global_id(0);
    float2 own = body[i];
    float sum = 0;
    for (int j = 0; j < n; j++) {
        if (j == i)
            continue;
        sum += mass[j] * fabs(body[j].y - own.y);
    }
    out[i] = sum;
}
