// Neither declaration can move to its first use, since that block declares the name again.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int i = first_x;
    int j;
    {
        i += 1;
        j = i + 32;
        vstore4(vload4(0, &in[i]), 0, &out[i]);
        vstore4(vload4(0, &in[j]), 0, &out[j]);
        int i = 3, j = 4;
        vstore4((int4)(i + j), 0, &out[first_x + 65]);
    }
}
