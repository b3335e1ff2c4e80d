// The products of constants are rounded before their sums, and must not come to be fused.
__constant int BODIES = 20;
__constant float SOFTENING = 0.1f;

__kernel void pull(__global const float *mass, __global float *out)
{
    int body = get_global_id(0);
    if (body >= BODIES - 1)
        return;
    const float near = SOFTENING * 3, far = 3.3f;
    float sum = 0;
    for (uint k = 0; k < get_global_size(0); k++)
        sum += near * near - mass[k];
    for (int k = 0; k < BODIES; k++)
        sum += near * far - mass[body * BODIES + k];
    out[body] = sum;
}
