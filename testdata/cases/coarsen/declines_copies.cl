// Each kernel is declined for one reason.
struct Pair {
    int a;
};

__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    out[i] = sizeof(struct Pair);
    struct Pair {
        int a, b;
    };
    out[i + 32] = sizeof(struct Pair);
}

__kernel void with_static(__global int *out, int n)
{
    const int i = get_global_id(0);
    if (i < n) {
        static __global int tickets;
        for (int j = 0; j < n; j++)
            out[i] = atomic_inc(&tickets);
    }
    out[i + 32] = 1;
}

__kernel void counter_in_step(__global int *out, int n)
{
    const int i = get_global_id(0);
    for (int j = 0; j < n; out[i] += j++)
        if (n > 1)
            barrier(CLK_GLOBAL_MEM_FENCE);
}

__kernel void measured_length(__global int *out, int n)
{
    const int i = get_global_id(0);
    int value = out[i];
    int cells[HOST_COUNT * sizeof(value)];
    for (int j = 0; j < n; j++)
        cells[j] = value;
    out[i] = cells[0];
}

__kernel void tag_in_expression(__global int *out, int n)
{
    const int i = get_global_id(0);
    out[i] = sizeof(struct Nine { char cells[9]; });
    for (int j = 0; j < n; j++)
        out[i] += sizeof(struct Nine);
}
