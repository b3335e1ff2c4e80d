// A five-point stencil whose edge cells stand in for their missing neighbours.
__kernel void hot_plate(__global const float *heat, __global const float *power, __global float *next, int n, float k)
{
    int x = get_global_id(0), y = get_global_id(1);
    int c = y * n + x;
    int west = x == 0 ? c : c - 1, east = x == n - 1 ? c : c + 1;
    int north = y == 0 ? c : c - n, south = y == n - 1 ? c : c + n;
    next[c] = heat[c] + k * (heat[west] + heat[east] + heat[north] + heat[south] - 4.0f * heat[c] + power[c]);
}
