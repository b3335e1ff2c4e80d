// The second time round, the counter goes on from where it was.
__kernel void k(__global int *out, int n)
{
    const int id = get_global_id(0);
    int rounds = 0;
    int i = id;
again:
    rounds++;
    while (i < n) {
        out[i] += rounds;
        i += 64;
    }
    if (rounds < 2)
        goto again;
}
