// The least int and char are among the inputs. A scalar and an operand with an effect stay.
// Rewritten by clopt: strength.
__kernel void k(__global const int4 *wide, __global const char4 *narrow, __global uint4 *out) {
    int i = get_global_id(0), j = i;
    out[3 * i] = min(as_uint4(wide[i]), -as_uint4(wide[i]));
    out[3 * i + 1] = convert_uint4(min(as_uchar4(narrow[i]), -as_uchar4(narrow[i])));
    out[3 * i + 2] = abs(wide[j++]) + abs(wide[i].x);
}
