// A copy of the helper would count its calls apart from the original.
void put(__local int *cells, int i) {
    static __global atomic_int calls;
    cells[i * 32] = atomic_fetch_add(&calls, 1);
}

__kernel void k(__global int *out) {
    __local int cells[1024];
    int lid = get_local_id(0);
    put(cells, lid);
    out[lid] = cells[lid * 32] >= 0;
}
