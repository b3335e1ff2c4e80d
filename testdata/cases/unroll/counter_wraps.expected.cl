// Narrow and unsigned counters wrap, and a negative start compared with an unsigned bound runs no trips.
__kernel void k(__global int *out) {
    int i = get_global_id(0);
    int s = i;
    s = s * 3 + 252;
    s = s * 3 + 254;
    s = s * 3;
    s = s * 3 + 2;
    s = s * 2 + 2u;
    s = s * 2 + 1u;
    s = (uint)(s * 2);
    out[i] = s;
}
