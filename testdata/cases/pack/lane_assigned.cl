// A store to v[0] changes v.x, so the two cells are no neighbours.
__kernel void k(__global int *out) {
    int2 v = (int2)((int)get_global_id(0));
    const int i = v.x * 4;
    v[0] += 8;
    out[i] = 1;
    out[v.x * 4 + 1] = 2;
}
