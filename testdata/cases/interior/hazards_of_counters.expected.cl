// Each limit only seems idle, given a loop's range or a variable's value. `n` is 3, and `width` 30.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int n, int width) {
    const int i = get_global_id(0);
    __global int *cell = out + i;
    int start = -9;
    int resumed = start;
    const int zero = start = 0;
    if (i >= 1) {
        cell[0] = in[i - 1] + zero;
        for (; resumed < 2; resumed++)
            cell[32] += max(i + resumed, 0);
        for (char d = 126; d < 200; d++) {
            cell[64] += max(i + d - 126, 0);
            if (d < 0)
                break;
        }
        for (int d = 0; d < 3; d++, cell[96] += min(i + d, width))
            cell[96] += 1;
        int entered = -9;
        switch (n) {
        case 0:
            for (entered = 0; entered < 3; entered++) {
            case 3:
                cell[128] += max(i + entered, 0);
            }
        }
        int moved = i;
        switch (n) {
        default:
            if (0) {
            case 3:
                moved -= 40;
            }
        }
        cell[160] = max(moved, 0);
        const int narrowed = i + 2147483640L;
        cell[192] = max(narrowed, 0);
        cell[224] = max((i + 7) << 28, 0);
        int count = 0;
        cell[256] = i + 0 * count++ > 1 ? 1 : 2;
        cell[256] += count;
    } else {
        cell[0] = in[max(i - 1, 0)] + zero;
        for (; resumed < 2; resumed++)
            cell[32] += max(i + resumed, 0);
        for (char d = 126; d < 200; d++) {
            cell[64] += max(i + d - 126, 0);
            if (d < 0)
                break;
        }
        for (int d = 0; d < 3; d++, cell[96] += min(i + d, width))
            cell[96] += 1;
        int entered = -9;
        switch (n) {
        case 0:
            for (entered = 0; entered < 3; entered++) {
            case 3:
                cell[128] += max(i + entered, 0);
            }
        }
        int moved = i;
        switch (n) {
        default:
            if (i < 1) {
            case 3:
                moved -= 40;
            }
        }
        cell[160] = max(moved, 0);
        const int narrowed = i + 2147483640L;
        cell[192] = max(narrowed, 0);
        cell[224] = max((i + 7) << 28, 0);
        int count = 0;
        cell[256] = i + 0 * count++ > 1 ? 1 : 2;
        cell[256] += count;
    }
}
