// Each block tempts widen into a vector, a mask or a vote that would be wrong. `n` is 3, and `in`
// ends at 256.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    __global int *cell = out + i;
    __local bool flags[8];
    if (in[i] > 0)
        cell[0] = 1;
    else
        cell[0] += 2;
    if (in[i] > 0)
        cell[32] = 1;
    else
        cell[64] = 2;
    if (in[i] > 0) {
        int row = 0;
        (&cell[96])[row * 32] = 1;
    } else {
        int row = 1;
        (&cell[96])[row * 32] = 2;
    }
    {
        int gathered[2] = {i, in[i]}, voted[2] = {in[i], 1};
        cell[128] += gathered[i & 1];
        if (in[i] > 0)
            cell[128] += voted[n & 1];
        int escaped = in[i], *pointer = &escaped;
        *pointer += 1;
        bool changed = in[i] > 0;
        switch (n) {
        case 3:
            changed = in[i + 1];
        }
        int16 long_vector = in[i];
        flags[lid] = in[i] > 9;
        cell[160] += escaped + changed + long_vector.s9 + flags[lid];
    }
    {
        int v = in[i];
        (&cell[192])[i] += v * 2;
        if (v++ > 0)
            (&cell[224] + 32)[0] += 1;
        cell[256] += v;
        for (int j = 0; j < 2; j++) {
            if (in[i + j] > 0) {
                cell[288] += 1;
                break;
            }
        }
    }
    {
        const int2 backward = ((__global const int2 *)in)[40 - i];
        const float2 pair = (float2)(in[i], 1.0f) + (n * 0.5f) * (n * 0.25f);
        const uchar least = max(in[i] * 5, 3);
        cell[320] += backward.x + (int)pair.x + least + as_int((uchar4)(in[i])) + (in[i] << (long)n);
        cell[352] += (i < 2 && in[i + 254] > -1000) ? in[i + 254] : 0;
        cell[352] += &in[i + 254] < in + 256 ? in[i + 254] : 0;
        cell[352] += i < 2 && in[i + 254] > 0;
        cell[352] += i >= 2 ? 0 : in[i + 254];
    }
    {
        int v = in[i], w = in[i + 32], step = 1;
        if (v > 0) {
            if (w++ > 0)
                v = 1;
        }
        if (w++ > 9)
            v += 5;
        if (v > 20) {
            int3 three = v;
            v = three.x + 1;
        }
        if (v > 30)
            v += 1;
        else
            v += 2;
        if (w > 30)
            v = 1;
        else
            w = 2;
        for (int j = 0; j < (v & 3); j++, w += step) {
            int step = 9;
            w += step * j;
        }
        const int at = i;
        if (in[at] > 0) {
            const int at = i + 1000;
            if (w > 1000)
                v = in[at];
        }
        int moved = in[i] & 3;
        if (in[moved] > -1000) {
            moved = i + 1000;
            if (w > 1000)
                v = in[moved];
        }
        for (int j = 0; j < (v & 3); j++)
            if (in[i + j] > 0)
                w += 1;
        if (v > 1000)
            w = in[n * 1000];
        if (i < 2)
            w += in[i + 254];
        cell[384] += v * 3 + w;
    }
}
