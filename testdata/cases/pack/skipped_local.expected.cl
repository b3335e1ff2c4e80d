// Only the item that stores `flag` reads it. Were both arms evaluated, the others would race.
// Rewritten by clopt: pack.
__kernel void k(__global int *out) {
    __local int flag;
    int lid = get_local_id(0), i = get_global_id(0) * 4;
    if (lid == 0)
        flag = 7;
    for (int j = 0; j < 4; j += 4) {
        vstore4((int4)(lid * 4 + j < 3 ? flag : j, lid * 4 + (j + 1) < 3 ? flag : j + 1,
                       lid * 4 + (j + 2) < 3 ? flag : j + 2, lid * 4 + (j + 3) < 3 ? flag : j + 3),
                0, &out[i + j]);
    }
}
