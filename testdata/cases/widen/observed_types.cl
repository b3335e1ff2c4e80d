// Code that depends on a variable's type, which a vector would not keep.
struct __attribute__((packed)) Row {
    char tag;
    int cells[64];
};

int4 twice(int4 v) { return v * 2; }

__kernel void k(__global int *out, __global struct Row *row)
{
    int i = get_global_id(0);
    bool spread = out[i] > 0, measured = out[i] > 9;
    int v = out[i];
    int t[9] = {v, v, v, v, v, v, v, v, v};
    t[sizeof(v)] = 3;
    out[i] = twice(spread).x + sizeof(measured) + t[4] + t[vec_step(v)];
    row->cells[i] += 1;
}
