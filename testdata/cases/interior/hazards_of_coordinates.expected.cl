// Each limit only seems idle away from the edges. `n` is 3, and `width` is 30.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int n, int width, int most) {
    const int i = get_global_id(0);
    __global int *cell = out + i;
    if (i >= 1 && (long)most + n + 5 >= i) {
        cell[0] = i - 1;
        for (int d = 1; d <= 8; d *= 2)
            cell[32] += min(i + d, width);
        for (int d = 0; d < 6;) {
            d += 2;
            cell[64] += min(i + d, width - 6);
        }
        for (char d = 127; d > 124; d--)
            cell[96] += min(i + d, width + 120);
        int resumed = 0;
        for (int twice = 0; twice < 2; twice++, resumed = -9)
            for (; resumed < 2; resumed++)
                cell[128] += max(i + resumed, 0);
        short narrow = i + 32760;
        cell[160] = max(narrow - 32760, 0);
        int converted = (uint)i * 0x10000000u;
        int shifted = i << 28;
        cell[192] = max(converted, 0) + max(shifted, 0) / 2;
        int counted = 0;
        cell[224] = min(i + counted++, width);
        cell[224] += counted;
        int moved = i;
        moved = max(moved + 1, 0);
        int kept = i;
        cell[256] = moved + (kept = max(kept, 0));
        int loaded;
        loaded = in[i];
        loaded += i;
        cell[288] = max(loaded + i, 0) + min(i, 40 - i);
        {
            int width = 9 + n * in[0] / 1000;
            cell[320] = min(i, width);
        }
        cell[352] = 1;
    } else {
        cell[0] = max(i - 1, 0);
        for (int d = 1; d <= 8; d *= 2)
            cell[32] += min(i + d, width);
        for (int d = 0; d < 6;) {
            d += 2;
            cell[64] += min(i + d, width - 6);
        }
        for (char d = 127; d > 124; d--)
            cell[96] += min(i + d, width + 120);
        int resumed = 0;
        for (int twice = 0; twice < 2; twice++, resumed = -9)
            for (; resumed < 2; resumed++)
                cell[128] += max(i + resumed, 0);
        short narrow = i + 32760;
        cell[160] = max(narrow - 32760, 0);
        int converted = (uint)i * 0x10000000u;
        int shifted = i << 28;
        cell[192] = max(converted, 0) + max(shifted, 0) / 2;
        int counted = 0;
        cell[224] = min(i + counted++, width);
        cell[224] += counted;
        int moved = i;
        moved = max(moved + 1, 0);
        int kept = i;
        cell[256] = moved + (kept = max(kept, 0));
        int loaded;
        loaded = in[i];
        loaded += i;
        cell[288] = max(loaded + i, 0) + min(i, 40 - i);
        {
            int width = 9 + n * in[0] / 1000;
            cell[320] = min(i, width);
        }
        cell[352] = i - n - 6 < most ? 1 : 2;
    }
}
