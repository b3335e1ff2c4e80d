// Tables, vectors, built-ins and helpers are evaluated; lone names and rounded floats stay.
#define SIZE 16
#define AT(p, x) (p)[(x) + 2 * 4]
enum { LEVELS = 5 };
typedef struct { int step; float gain; } Band;
__constant short grid[2][3] = {{1, 2, 3}, {4}};
__constant int sparse[4] = {[2] = 7, 8};
__constant int flat[2][2] = {1, 2, 3, 4};
__constant Band bands[2] = {{1, 0.5f}, {3, 0.123456789f}};

int pick(int mode, int value) {
    int twice = 2 * value;
    if (mode > 1)
        return twice;
    return -value;
}

__kernel void k(__global const int *a, __global int16 *n, __global float8 *f) {
    int i = get_global_id(0);
    const int4 ramp = (int4)(0, 1, 2, 3);
    __constant short *last = &grid[0][2];
    n[i].lo.lo = (int4)(SIZE, LEVELS, SIZE / 2 + LEVELS, 0xF0 >> 2);
    n[i].lo.hi = (int4)(grid[0][2] + grid[1][2], sparse[0], flat[1][0], last[-1]);
    n[i].hi.lo = ramp.wzyx * 2 + (ramp > 1);
    n[i].sc = min(3, 4) + abs(-2) + popcount(7) + clz(1) + mad24(2, 3, 4) + rotate(1, 33);
    n[i].sd = pick(2, 5) + pick(1, bands[1].step) + convert_uchar_sat(300);
    n[i].se = AT(a, 1 + 1) + ((uchar2)(200) >> 9).x + (int)sizeof(long) * 2;
    int next = i;
    n[i].sf = (int2)(1, next++).x;
    n[i].sf += next;
    f[i].lo = (float4)(1.0f / 3.0f, 2 * M_PI_F, 0.5f * 3, bands[1].gain);
    f[i].hi = (float4)(floor(2.5f), 0.1f * 3.0f - 0.3f, 1e8f + 1.0f, fmin(0.0f, 0.0f));
}
