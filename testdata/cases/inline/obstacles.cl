// Each call must stay: it would run at another time, or its names would mean something else.
__constant int scale = 3;

#pragma OPENCL FP_CONTRACT OFF
float unfused(float a, float b) { return a * b + a; }
#pragma OPENCL FP_CONTRACT ON
int took(int *counter) { *counter += 1; return *counter; }
int rescaled(int v) { return v * scale; }
int jumped(int v) { if (v < 0) goto done; v++; done: return v; }
__attribute__((noinline)) int kept(int v) { return v; }
int lower(int2 v) { return v.lo; }
#define lo 0
#define THRICE(v) (3 * (v))
int tripled(int v) { return THRICE(v); }
#undef THRICE

__kernel void k(__global const float *f, __global int4 *out, __global float *g, int scale) {
    int i = get_global_id(0), counter = 0, sum = 0;
    int lazy = (i & 1) && took(&counter);
    while (took(&counter) < 4)
        sum += scale;
    sum += counter * 10 + took(&counter);
    sum += lower((int2)(i, lo)) + tripled(i);
    out[i] = (int4)(lazy, sum, rescaled(i), jumped(i - 9) + kept(i));
    g[i] = unfused(f[i], 0.3f);
}
