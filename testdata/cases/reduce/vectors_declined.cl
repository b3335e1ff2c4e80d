__kernel void k(__global const int4 *in, __global int4 *out, int n)
{
    int4 most = 0, sum = 0;
    float4 real = 0;
    for (int i = 0; i < n; i++)
        most = max(most, in[i]);
    for (int i = 0; i < n; i++)
        sum = sum + (in[i] >> 8);
    for (int i = 0; i < n; i++)
        real += convert_float4(in[i]);
    out[0] = most ^ sum ^ as_int4(real);
}
