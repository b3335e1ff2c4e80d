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
    float blend_a = in[i];
    float blend_d = y - blend_a;
    float mixed = blend_a + 0.5f * blend_d;
    int sign_of_result;
    if (y < 0.0f) {
        sign_of_result = -1;
    } else {
        sign_of_result = y > 0.0f;
    }
    out[i] = mixed * sign_of_result;
}
