// A helper that only returns an expression goes even where it may not run. Arms that return
// become an if and its else, and all other returns become jumps.
float product(float a, float b) { return a * b; }
float plus(float v, float addend) { return v + addend; }
int twice(int v) { return v + v; }
int first(const int *p) { return p[0]; }
int width(const int *p) { return sizeof p; }
int first_byte(const uchar *p) { return p[0]; }
int shaky(volatile int *p) { return *p; }
int take(int *p) { *p += 1; return *p; }
int relay(int *p) { return *p += take(p + 1); }
int rank(int v) {
    if (v < 9) {
        if (v < 3)
            return 0;
        else
            return 1;
    }
    {
        if (v < 20)
            v++;
        else
            return 3;
    }
    return v;
}
int partly(int v) {
    if (v > 4) {
        if (v > 9)
            return 1;
        v++;
    }
    return v;
}
void skip(int *p, int v) {
    if (v & 1)
        return;
    switch (v) {
    case 2:
        return;
    }
    *p += v;
}
void raise(int *p) { if (*p < 9) *p = 9; }
int lopsided(int v) {
    if (v > 4) {
        if (v > 9)
            return 1;
        else
            v++;
    }
    return v;
}
int looping(int v) {
    if (v > 4) {
        while (v > 9)
            return 1;
        return 2;
    }
    return v;
}
int4 texel(__read_only image2d_t image, sampler_t sampler) { return read_imagei(image, sampler, (int2)(0)); }
int never_ends(int v) {
    while (1)
        if (++v > 7)
            return v;
}

__kernel void k(__global const float *f, __global float4 *sums, __global int8 *out) {
    int i = get_global_id(0), cells[3] = {i, 2, 3}, n = i;
    float x = f[i], y = f[i + 1];
    sums[i].x = plus(x * y, y);
    sums[i].y = plus(0.1f * 0.3f, y);
    sums[i].z += product(x, y);
    sums[i].w = product(x, y);
    out[i].s0 = i > 3 ? first(cells) + twice(7) : 0;
    out[i].s1 = twice(i + 1);
    out[i].s2 = width(cells);
    out[i].s3 = first_byte((void *)cells);
    out[i].s4 = shaky(cells);
    out[i].s5 = rank(i) > 2 ? n : 0;
    out[i].s6 = partly(i);
    relay(cells + 1);
    skip(cells + 1, i);
    raise(cells);
    out[i].s7 = never_ends(i) + cells[0] + cells[1];
    out[i].s0 += lopsided(lopsided(i)) + looping(({ twice(n + 1); }));
    sums[i].x += (float)product(y, y) + x;
}

__kernel void sampling(__read_only image2d_t image, __global int4 *out) {
    out[0] = texel(image, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST);
}
