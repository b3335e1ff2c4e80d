// A name is a type or a variable according to the innermost declaration in scope.
typedef int unit;
typedef short gain;
struct unit {
    unit unit;
};

__kernel void k(__global const int *a, __global int *out)
{
    int i = get_global_id(0);
    struct unit box = {a[i]};
    int r = (gain)-box.unit * 1000;
    {
        int first = 2, gain = 5;
        r += (gain) - first * sizeof(gain);
        gain * first;
    }
    unit *p = &r;
    out[i] = *p + sizeof(gain);
}
