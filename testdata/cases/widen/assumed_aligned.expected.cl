// With the user's word for the buffers and the offset, nothing is left to test.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *a, __global const float *b, __global float *out) {
    int i = get_global_id(0) * 4;
    *(__global float4 *)&out[i] = *(__global const float4 *)&a[i] + *(__global const float4 *)&b[i];
}
