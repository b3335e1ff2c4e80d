// A tag must not outlive the body that defines it, nor a counter lose an alignment that is seen.
struct Cell {
    int x;
};

void defines_tag(__global int *out) {
    for (int j = 0; j < 1; j++)
        out[j] = sizeof(struct Cell { int x[3]; });
    out[1] = sizeof(struct Cell);
}

void sees_alignment(__global int *out) {
    for (int j __attribute__((aligned(16))) = 2; j < 4; j++)
        out[j] = __alignof__(j);
}

__kernel void k(__global int *out) {
    defines_tag(out);
    sees_alignment(out);
    out[4] = sizeof(struct Cell) + __alignof__(int);
    out[5] = sizeof(struct Cell) + __alignof__(int);
}
