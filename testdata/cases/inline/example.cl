float blend(float a, float b)
{
    float d = b - a;
    return a + 0.5f * d;
}

int sign_of(float x)
{
    if (x < 0.0f)
        return -1;
    return x > 0.0f;
}

__kernel void k(__global const float *in, __global float *out, float y)
{
    int i = get_global_id(0);
    float mixed = blend(in[i], y);
    out[i] = mixed * sign_of(y);
}
