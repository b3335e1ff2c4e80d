// A preset leaves the author's arithmetic alone, and tidies what unrolling makes.
#define WIDTH 8
#define AT(x, y) a[(y) * WIDTH + (x)]
__constant float weights[3] = {0.25f, 1.0f, 0.25f};

__kernel void k(__global const int *a, __global float *out) {
    int i = get_global_id(0);
    const float half_turn = 0.5f * 360;
    const int count = 3;
    float sum = (1 << 4) + half_turn;
    for (int j = 0; j < count; j++) {
        int shift = j - 1;
        if (shift != 0)
            sum += a[i + 1 + shift] * weights[j];
        sum += a[j * WIDTH + i] + AT(i, j);
    }
    out[i] = sum + SCALE * 2;
}
