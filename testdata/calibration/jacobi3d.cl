// A seven-point stencil on the inside of a cube.
#define AT(i, j, k) ((i) + n * ((j) + n * (k)))

__kernel void jacobi3d(__global const float *now, __global float *next, int n)
{
    int i = get_global_id(0), j = get_global_id(1), k = get_global_id(2);
    if (i > 0 && j > 0 && k > 0 && i < n - 1 && j < n - 1 && k < n - 1)
        next[AT(i, j, k)] = (now[AT(i - 1, j, k)] + now[AT(i + 1, j, k)] + now[AT(i, j - 1, k)] +
                             now[AT(i, j + 1, k)] + now[AT(i, j, k - 1)] + now[AT(i, j, k + 1)]) * 0.125f;
}
