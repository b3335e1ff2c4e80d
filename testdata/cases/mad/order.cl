// An addend that runs before its product must not come to run after it.
float next(float *state) { return *state += 1.0f; }

__kernel void k(__global const float *x, __global float4 *y) {
    int i = get_global_id(0);
    float state = x[i], plain = x[i];
    y[i].x = state + next(&state) * 2.0f;
    y[i].y = next(&state) - state * 2.0f;
    y[i].z = next(&state) * 2.0f + state;
    state += next(&state) * 2.0f;
    y[i].w = plain + next(&state) * 2.0f;
}
