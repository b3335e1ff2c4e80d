// Returns, arguments and statements of every shape that can be inlined.
typedef struct { int low, high; } Span;

int twice(int v) { return v + v; }
int next(__global const int *p) { return p[1]; }
uchar low_byte(int v) { return v; }
float product(float a, float b) { return a * b; }
float plus_one(float v) { return v + 1.0f; }
int bytes(int *p) { return sizeof(p) == sizeof(int *); }
int reset(int v, int *p) { *p = 0; return v; }
Span span_of(int v) { Span s = {v - 1, v + 1}; return s; }
void bump(int *p, int by) {
    if (by == 0)
        return;
    *p += by;
}
int first_positive(__global const int *p, int count) {
    for (int j = 0; j < count; j++)
        if (p[j] > 0)
            return j;
    return -1;
}

__kernel void k(__global const int *a, __global const float *f, __global int8 *out, __global float2 *fused) {
    int i = get_global_id(0), at = first_positive(a + i, 3), after = at + 1;
    int n = i, cells[5] = {1, 2, 3, 4, 5}, kept = 9;
    int doubled = twice(n++);
    if (i & 1)
        bump(&n, a[i] & 3);
    switch (twice(i) & 2) {
    case 0:
        bump(cells, 2);
        n += cells[0];
        break;
    default:
        n += i > 3 && twice(i) > 20 ? next(a + i) : 0;
    }
    int size = bytes(cells);
    int was = reset(kept, &kept);
    out[i] = (int8)(after, doubled, n, low_byte(a[i] * 9), span_of(i).high, size, was, kept);
    float x = f[i], y = f[i + 1];
    fused[i].x = product(x, y) + x;
    fused[i].y = plus_one(x * y);
}
