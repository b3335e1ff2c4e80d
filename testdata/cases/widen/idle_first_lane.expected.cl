// What the first lane would compute, had it not been idle, says nothing about the others.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global long *out, int low) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i >= 2 && (size_t)out % 32 == 0 && get_global_offset(0) % 4 == 0) {
        long4 result = (long4)(0);
        uint own = i;
        ulong4 before = convert_ulong4(own - 1 + (uint4)(0, 1, 2, 3));
        result = convert_long4(before);
        result += (long)(low + (i - 2)) + (long4)(0, 1, 2, 3);
        *(__global long4 *)&out[i] = result;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            long result = 0;
            if (i + lane >= 1) {
                uint own = i + lane;
                ulong before = own - 1;
                result = before;
            }
            if (i + lane >= 2)
                result += (long)(low + (i + lane - 2));
            out[i + lane] = result;
        }
    }
}
