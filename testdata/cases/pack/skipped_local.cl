// Only the item that stores `flag` reads it. Were both arms evaluated, the others would race.
__kernel void k(__global int *out) {
    __local int flag;
    int lid = get_local_id(0), i = get_global_id(0) * 4;
    if (lid == 0)
        flag = 7;
    for (int j = 0; j < 4; j++)
        out[i + j] = lid * 4 + j < 3 ? flag : j;
}
