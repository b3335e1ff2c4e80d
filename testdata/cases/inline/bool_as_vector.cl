// Passed or returned as a vector, true is -1 in every lane.
int2 same(int2 v) { return v; }
int2 spread(bool b) { return b; }

__kernel void k(__global int2 *data)
{
    int i = get_global_id(0);
    bool is_positive = data[i].x > 0;
    data[i] = same(is_positive) + 2 * spread(is_positive);
}
