// In an array of five floats for each item, only the first item's would be aligned.
__kernel void k(__global float *data, int n)
{
    int i = get_global_id(0);
    float cells[5] __attribute__((aligned(16)));
    *(float4 *)cells = (float4)(data[i]);
    if (n > 3)
        data[i] = cells[n & 3];
}
