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
int relay(int *p) {
    int *take_p = p + 1;
    *take_p += 1;
    return *p += *take_p;
}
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
    float plus_v = x * y;
    sums[i].x = plus_v + y;
    float plus_v2 = 0.1f * 0.3f;
    sums[i].y = plus_v2 + y;
    float product_result = x * y;
    sums[i].z += product_result;
    sums[i].w = x * y;
    out[i].s0 = i > 3 ? cells[0] + 14 : 0;
    int twice_v = i + 1;
    out[i].s1 = twice_v + twice_v;
    const int *width_p = cells;
    out[i].s2 = (int)sizeof width_p;
    out[i].s3 = (int)(((const uchar *)(void *)cells)[0]);
    out[i].s4 = *(volatile int *)cells;
    int rank_v = i;
    int rank_result;
    if (rank_v < 9) {
        if (rank_v < 3) {
            rank_result = 0;
        } else {
            rank_result = 1;
        }
    } else {
        if (rank_v < 20) {
            rank_v++;
            rank_result = rank_v;
        } else {
            rank_result = 3;
        }
    }
    out[i].s5 = rank_result > 2 ? n : 0;
    int partly_v = i;
    int partly_result;
    if (partly_v > 4) {
        if (partly_v > 9) {
            partly_result = 1;
            goto partly_done;
        }
        partly_v++;
    }
    partly_result = partly_v;
    partly_done:;
    out[i].s6 = partly_result;
    int *relay_p = cells + 1;
    int *relay_take_p = relay_p + 1;
    *relay_take_p += 1;
    *relay_p += *relay_take_p;
    int *skip_p = cells + 1;
    if (i & 1)
        goto skip_done;
    switch (i) {
    case 2:
        goto skip_done;
    }
    *skip_p += i;
    skip_done:;
    if (*cells < 9) *cells = 9;
    int never_ends_v = i;
    int never_ends_result;
    while (1)
        if (++never_ends_v > 7) {
            never_ends_result = never_ends_v;
            goto never_ends_done;
        }
    never_ends_done:;
    out[i].s7 = never_ends_result + cells[0] + cells[1];
    int lopsided_v2 = i;
    int lopsided_result2;
    if (lopsided_v2 > 4) {
        if (lopsided_v2 > 9) {
            lopsided_result2 = 1;
            goto lopsided_done2;
        } else
            lopsided_v2++;
    }
    lopsided_result2 = lopsided_v2;
    lopsided_done2:;
    int lopsided_v = lopsided_result2;
    int lopsided_result;
    if (lopsided_v > 4) {
        if (lopsided_v > 9) {
            lopsided_result = 1;
            goto lopsided_done;
        } else
            lopsided_v++;
    }
    lopsided_result = lopsided_v;
    lopsided_done:;
    int looping_v = ({
        int twice_v2 = n + 1;
        twice_v2 + twice_v2;
    });
    int looping_result;
    if (looping_v > 4) {
        while (looping_v > 9) {
            looping_result = 1;
            goto looping_done;
        }
        looping_result = 2;
        goto looping_done;
    }
    looping_result = looping_v;
    looping_done:;
    out[i].s0 += lopsided_result + looping_result;
    float product_result2 = y * y;
    sums[i].x += (float)product_result2 + x;
}

__kernel void sampling(__read_only image2d_t image, __global int4 *out) {
    out[0] = read_imagei(image, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, (int2)(0));
}
