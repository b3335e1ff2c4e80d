// The least int and char are among the inputs. A scalar and an operand with an effect stay.
__kernel void k(__global const int4 *wide, __global const char4 *narrow, __global uint4 *out) {
    int i = get_global_id(0), j = i;
    out[3 * i] = abs(wide[i]);
    out[3 * i + 1] = convert_uint4(abs(narrow[i]));
    out[3 * i + 2] = abs(wide[j++]) + abs(wide[i].x);
}
