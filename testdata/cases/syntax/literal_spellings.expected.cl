// Literals keep their exact value and type, comment marks inside them are text, and a pragma keeps its effect.
#pragma OPENCL FP_CONTRACT OFF
__constant char text[] = "a/*b" "//\"\x41" "1\0\\";

__kernel void k(__global const float *a, __global float8 *f, __global long4 *n)
{
    int i = get_global_id(0);
    f[i] = (float8)(0x1.fffffep+1f, 1.17549435e-38F, .5f, 3.e2f, 0.333333343f, -0.0f, 16777215.f, a[i] * a[i] - 0.3f);
    n[i] = (long4)((long)(0777 + '\'' + '"'), (long)(0xFFFFFFFFFFFFFFFFUL >> 3), 1lu << 40, (long)text[i % sizeof text]);
}
