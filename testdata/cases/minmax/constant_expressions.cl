// A call is no constant expression, so these stay, though their values depend on the device.
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define THIRD (1.0f / 3)

__kernel void k(__global const int *in, __global float *out) {
    __constant float least = MAX(THIRD, 0.5f), scaled = THIRD * 0.3f + 1;
    enum { WORD = MAX(sizeof(size_t), 4) };
    const int length = MAX(sizeof(size_t), 2);
    int cells[length];
    int i = get_global_id(0);
    out[i] = least + scaled + WORD + sizeof cells;
    switch (in[i] & 15) {
    case MAX(sizeof(size_t), 6):
    case (int)(THIRD * 9.5f + 1):
        out[i] = 0;
    }
}
