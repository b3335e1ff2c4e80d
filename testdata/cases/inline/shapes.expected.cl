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
    int i = get_global_id(0);
    __global const int *first_positive_p = a + i;
    int first_positive_result;
    for (int first_positive_j = 0; first_positive_j < 3; first_positive_j++)
        if (first_positive_p[first_positive_j] > 0) {
            first_positive_result = first_positive_j;
            goto first_positive_done;
        }
    first_positive_result = -1;
    first_positive_done:;
    int at = first_positive_result;
    int after = at + 1;
    int n = i, cells[5] = {1, 2, 3, 4, 5}, kept = 9;
    int twice_v = n++;
    int doubled = twice_v + twice_v;
    if (i & 1) {
        int *bump_p = &n;
        int bump_by = a[i] & 3;
        if (!(bump_by == 0)) {
            *bump_p += bump_by;
        }
    }
    switch ((i + i) & 2) {
    case 0: {
        *cells += 2;
    }
        n += cells[0];
        break;
    default:
        n += i > 3 && i + i > 20 ? (a + i)[1] : 0;
    }
    int *bytes_p = cells;
    int size = sizeof(bytes_p) == sizeof(int *);
    int reset_v = kept;
    int *reset_p = &kept;
    *reset_p = 0;
    int was = reset_v;
    Span span_of_s = {i - 1, i + 1};
    out[i] = (int8)(after, doubled, n, (uchar)(a[i] * 9), span_of_s.high, size, was, kept);
    float x = f[i], y = f[i + 1];
    float product_result = x * y;
    fused[i].x = product_result + x;
    float plus_one_v = x * y;
    fused[i].y = plus_one_v + 1.0f;
}
