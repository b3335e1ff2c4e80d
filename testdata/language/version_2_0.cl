// What OpenCL C 2.0 adds.
global int total = 0;
int uninitialized;
global atomic_int ticket = ATOMIC_VAR_INIT(0);
typedef int (^Step)(int);

int generic_sum(const int *p, generic int *q) {
    static global int calls;
    return *p + *q + calls++ + (to_global(q) != NULL);
}

kernel void collectives(global int *data, local int *scratch, read_write image2d_t image) {
    int own = data[get_global_linear_id()];
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    own += generic_sum(data, scratch) + generic_sum(&own, &total) + ctz(own);
    own += work_group_scan_inclusive_add(own) + sub_group_reduce_max(own) + get_sub_group_id();
    atomic_fetch_add_explicit(&ticket, own, memory_order_relaxed);
    atomic_compare_exchange_strong(&ticket, &own, atomic_load(&ticket));
    write_imagei(image, (int2)(0), read_imagei(image, (int2)(1)));
}

kernel void pipes(read_only pipe int in, write_only pipe int out) {
    int item;
    reserve_id_t place = reserve_write_pipe(out, 1);
    if (read_pipe(in, &item) == 0 && is_valid_reserve_id(place))
        write_pipe(out, place, 0, &item);
    commit_write_pipe(out, place);
}

kernel void blocks(global int *data) {
    const Step next = ^int(int x) { return x ^ 1; };
    void (^const store)(void) = ^{ data[0] = 1 + 2; };
    data[1] = next(1 + 2);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), store);
}
