// Each array has conflicts, and one use that a gap would break.
typedef int Cells[256];
typedef struct { int a, b; } Pair;
__kernel void k(__global const int *in, __global int *out) {
    __local int copied[256], cast[256], measured[256], stepped[256], cut[256], moved[256];
    __local int askew[256], chained[256];
    __local Pair parts[128];
    __local Cells named;
    int lid = get_local_id(0), at = (lid & 7) * 32, n = at;
    event_t done = async_work_group_copy(copied, in, 256, 0);
    for (int i = lid; i < 256; i += 32) {
        cast[i] = measured[i] = stepped[i] = cut[i] = moved[i] = askew[i] = in[i];
        named[i] = in[i];
        chained[i] = i & 7;
        if (i < 128)
            parts[i] = (Pair){i, in[i]};
    }
    wait_group_events(1, &done);
    barrier(CLK_LOCAL_MEM_FENCE);
    __local int *walker = moved, *odd = askew + 1, *part = &parts[0].a;
    walker += 40;
    int sum = copied[at] + cast[at] + ((__local int2 *)cast)[20].y + measured[at] + sizeof measured;
    sum += stepped[n++] + cut[at] + vload4(0, cut + 30).w + moved[at] + walker[30];
    sum += askew[at] + odd[31] + named[at];
    out[lid] = sum + n + parts[at / 2].a + part[70] + chained[at] + vload4(chained[33], chained).y;
}
