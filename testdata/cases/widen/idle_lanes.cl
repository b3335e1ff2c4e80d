// An idle lane must not load out of bounds or divide by zero, nor may a branch that no lane takes.
__kernel void k(__global const int *in, __global const int *table, __global int *out, int far, int zero)
{
    int i = get_global_id(0);
    int at = in[i] * 1000000, v = 0, w = 1, cell = i;
    if (at == 0)
        v = table[at];
    if (in[i] > 1000)
        w = table[far] + 7 / zero;
    if (in[i] != 0)
        w += 1000 / in[i];
    if (in[cell] == 0) {
        cell = at;
        v += in[cell];
    }
    out[i] = v + w + (at == 0 && table[at] > 0) + (at ? 3 : table[at]);
}
