// Each kernel is declined for one reason.
int waits(volatile __global int *flag) {
    while (*flag == 0)
        ;
    return 1;
}

__kernel void k(__global int *out) {
    for (int j = 0; atomic_add(out, 0) == 0; j++)
        out[get_global_id(0)] = j;
}
__kernel void in_helper(__global int *out) {
    out[get_global_id(0)] = waits(out);
}
void opaque(void) {
    __asm__("nop");
}
__kernel void with_asm(__global int *out) {
    opaque();
    out[get_global_id(0)] = 1;
}
__kernel void generic_query(__global int *out) {
    out[get_global_id(0)] = get_fence(out);
}
__kernel void array_literal(__global int *out) {
    int *p = (int[]){1, 2};
    out[get_global_id(0)] = p[1];
}
__kernel void literal_address(__global int *out) {
    int *p = &(int){1};
    out[get_global_id(0)] = *p;
}
__kernel void bool_arm(__global int4 *out, int n) {
    bool b = n;
    out[get_global_id(0)] = n > 1 ? b : out[0];
}
__kernel void bool_element(__global int4 *out, int n) {
    bool b = n;
    int4 t[1] = {b};
    out[get_global_id(0)] = t[0];
}
__kernel void barrier_after_jump(__global int *out) {
    for (int j = 0; j < get_local_id(0); j++) {
        if (out[0])
            continue;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
__kernel void test_with_effect(__global int *out) {
    while (out[get_global_id(0)]-- > 0)
        barrier(CLK_LOCAL_MEM_FENCE);
}
__kernel void stale_head(__global int *out, int n) {
    if (get_global_id(0) >= n)
        return;
    for (int j = 0; j < out[get_global_id(0)]; j++)
        barrier(CLK_LOCAL_MEM_FENCE);
}
__kernel void return_with_else(__global int *out, int n) {
    if (get_global_id(0) >= n)
        return;
    else
        out[get_global_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
}
__kernel void hidden_step(__global int *out, int n) {
    int v = out[get_global_id(0)];
    for (int j = 0; j < 3; j++, v *= n) {
        int n = 2;
        out[get_global_id(0)] += v + n;
    }
}
__kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void unknown_size(__global int *out) {
    out[get_global_id(0)] = 1;
}
