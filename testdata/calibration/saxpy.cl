// y = a * x + y, with a guard and a size_t id.
__kernel void saxpy(float a, __global const float *x, __global float *y, unsigned n)
{
    size_t i = get_global_id(0);
    if (i < n)
        y[i] = a * x[i] + y[i];
}
