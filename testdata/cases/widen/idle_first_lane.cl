// What the first lane would compute, had it not been idle, says nothing about the others.
__kernel void k(__global long *out, int low) {
    int i = get_global_id(0);
    long result = 0;
    if (i >= 1) {
        uint own = i;
        ulong before = own - 1;
        result = before;
    }
    if (i >= 2)
        result += (long)(low + (i - 2));
    out[i] = result;
}
