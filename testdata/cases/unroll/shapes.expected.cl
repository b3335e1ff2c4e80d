// Each kind of head that counts.
__kernel void k(__global const uint *a, __global uint *out) {
    int i = get_global_id(0);
    uint h = 1;
    h = 3 + a[i + 6];
    h = h * 3 + a[i + 3];
    h = h * 3 + a[i + 4u];
    h = h * 3 + a[i + 2u];
    h = h * 3 + a[i + 1u];
    h = h * 3 + a[i + 1];
    h = h * 3 + a[i + 3];
    h = h * 3 + a[i + 9];
    h = h * 3 + a[(size_t)i];
    h = h * 3 + a[i + (size_t)1];
    h = h * 3 + a[8];
    h = h * 3 + a[5];
    {
        int at = i;
        h = h * 3 + a[at];
        at += 1;
        h = h * 3 + a[at];
        at += 2;
    }
    h = h * 3 + a[i];
    h = h * 3 + a[i + 1];
    h = h * 3 + a[i + 5];
    h = h * 3 + a[i + 1];
    h = h * 3 + a[i];
    {
        uint x = a[i];
        h += x * x;
    }
    {
        uint x = a[i + 1];
        h += x * x;
    }
    out[i] = h + 5;
}
