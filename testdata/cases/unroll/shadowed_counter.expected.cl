// Only uses of the counter itself are replaced, not a member or an inner variable of the same name.
typedef struct { int j; } Cell;

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int j = 50, s = 0;
    {
        Cell c;
        c.j = a[i];
        {
            int j = c.j & 7;
            s += j;
        }
    }
    {
        Cell c;
        c.j = a[i + 1];
        s += c.j;
        {
            int j = c.j & 7;
            s += j;
        }
    }
    {
        Cell c;
        c.j = a[i + 2];
        s += c.j * 2;
        {
            int j = c.j & 7;
            s += j;
        }
    }
    out[i] = s + j;
}
