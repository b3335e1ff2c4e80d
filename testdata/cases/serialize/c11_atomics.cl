// C11 atomics, and a barrier whose scope has an effect. `n` is 3.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    volatile __global atomic_int *total = (__global atomic_int *)out + 32 + get_group_id(0);
    int passes = 0;
    out[i + 36] = in[i];
    atomic_fetch_add_explicit(total, n, memory_order_relaxed, memory_scope_work_group);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = out[(i ^ 1) + 36];
    out[i] += atomic_load_explicit(total, memory_order_relaxed, memory_scope_work_group);
    work_group_barrier(CLK_LOCAL_MEM_FENCE, (passes++, memory_scope_work_group));
    out[i] += passes;
}
