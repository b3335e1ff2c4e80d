// Older AMD cards give a group 32 KiB on Windows, all of which this takes.
__kernel __attribute__((reqd_work_group_size(256,1,1))) void k(__global float *o) {
    __local float t[256][32];
    int l = get_local_id(0);
    for (int j = 0; j < 32; j++) t[l][j] = o[l] + j;
    barrier(CLK_LOCAL_MEM_FENCE);
    float s = 0;
    for (int j = 0; j < 32; j++) s += t[255 - l][j];
    o[l] = s;
}
