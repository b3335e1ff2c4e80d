// A barrier between the loop and the test would stop the work-item that holds the lock for good.
__kernel void k(__global int *lock, __global int *total, __global const int *in) {
    __local int tile[8];
    const int id = get_local_id(0), scale = 2 + 2;
    tile[id] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    while (atomic_xchg(lock, 1))
        ;
    if (tile[7 - id] > 0)
        atomic_add(total, tile[7 - id] * (scale - 4 + 3));
    atomic_xchg(lock, 0);
}
