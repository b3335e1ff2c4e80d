// A test for overlap at the branch would see `c` where it has moved to, and find the two apart.
__kernel void k(__global int *c, __global int *b) {
    int i = get_global_id(0);
    b[i + 101] = 5;
    c += 100;
    if (-3 > c[i])
        c[i] = -3;
}
