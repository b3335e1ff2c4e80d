// C11 atomics, and a barrier whose scope has an effect. `n` is 3.
// Rewritten by clopt: serialize. Launch k with the global size divided by (8, 1, 1) and a local
// size of (1, 1, 1) in place of (8, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 8 - get_global_offset(0) * 7;
    volatile __global atomic_int *total = (__global atomic_int *)out + 32 + get_group_id(0);
    int passes = 0;
    for (int item_x = 0; item_x < 8; item_x++) {
        out[i + item_x + 36] = in[i + item_x];
        atomic_fetch_add_explicit(total, n, memory_order_relaxed, memory_scope_work_group);
    }
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    for (int item_x = 0; item_x < 8; item_x++) {
        out[i + item_x] = out[((i + item_x) ^ 1) + 36];
        out[i + item_x] +=
                atomic_load_explicit(total, memory_order_relaxed, memory_scope_work_group);
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE, (passes++, memory_scope_work_group));
    for (int item_x = 0; item_x < 8; item_x++)
        out[i + item_x] += passes;
}
