// A pointer's `const` chooses among overloads, and a compound literal lives as long as its block.
int __attribute__((overloadable)) kind(const __global int *p) { return 1; }
int __attribute__((overloadable)) kind(__global int *p) { return 2; }
int kind_of_const(const __global int *p) { return kind(p); }
const __global int *as_const(__global int *p) { return p; }

int odd(int v) {
    int twice = 2 * v;
    return twice + 1;
}

__kernel void k(__global int *data)
{
    int i = get_global_id(0), sum = 0, *pair;
    sum += kind((__global const int *)data);
    sum += 10 * kind((__global const int *)data);
    switch (i & 1) {
    case 1:
        sum += odd(*(pair = (int *)(size_t)(int[]){i, 100}));
        sum += pair[1];
    }
    data[i] = sum;
}
