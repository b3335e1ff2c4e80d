// A string in braces gives every element, not the first.
__constant char name[4] = {"abc"};

__kernel void k(__global int2 *out) {
    char own[4] = {"xyz"};
    int pair[2] = {1, 2};
    out[get_global_id(0)] = (int2)(name[1], own[1] + pair[1]);
}
