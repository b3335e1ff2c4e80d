// Each work-item waits until all have come, which they cannot if one plays several in turn.
__kernel void k(volatile __global int *arrived, __global int *out, int step) {
    atomic_inc(&arrived[step]);
    while (arrived[step] < get_global_size(0))
        ;
    out[get_global_id(0)] += step;
}
