// Neighbouring loads that cannot be made ahead as the rows of a stencil. `width` is 9.
__kernel void k(__global const int *in, __global int *out, int width, int n)
{
    const int x = get_global_id(0), y = get_global_id(1);
    __global int *cell = out + y * 8 + x;
    cell[0] = in[y * width + x] + in[y * width + x + 1];
    for (int j = 0; j < n; j++) {
        const int n = y * width; // it hides a name, so it is not worked out again
        const int sum = in[n] + in[n + width];
        cell[32] += sum;
    }
}
