// Loads that must not share a window, and stores that must not be joined. `n` is 2.
__kernel void k(__global const int *in, __global int *io, __global int *out, int n,
                __global const int *moving)
{
    const int i = get_global_id(0), same = n;
    int sum = io[2 * i];
    {
        typedef int kept;
        io[2 * i + 1] = sum + 1;
        sum += io[2 * i + 1];
    }
    out[i] = sum;
    out[i + 64] = in[2 * i] + (((__global const uint *)in)[2 * i + 1] >> 1);
    int moved = n;
    sum = in[2 * i + moved / 2];
    moved += 4;
    out[i + 96] = sum + in[2 * i + moved / 2 + 1];
    {
        typedef int kept;
        const int start = 2 * i + n;
        sum = in[start] - in[start + 1];
    }
    out[i + 128] = sum;
    sum = moving[2 * i];
    moving += 8;
    out[i + 160] = sum - moving[2 * i + 1];

    ((__global float *)out)[2 * i + 192] = sum + 1;
    out[2 * i + 193] = sum + 2;
    if (n) {
        out[2 * i + n + 256] = sum + 3;
        const int n = 7;
        out[2 * i + same + 257] = sum + n;
    }
}
