// The atomic hands out places, and the one in the loop tells when another has been seen.
__kernel void k(__global int *next, __global int *restrict out, __global int *restrict seen) {
    out[atomic_inc(next)] = 1;
    for (int i = 0; i < 9; i++) {
        atomic_inc(seen);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
    }
}
