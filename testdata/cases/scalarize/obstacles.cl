// Each array is needed as an array, or its initializer does not list its elements.
int second(const int *p) { return p[1]; }

__kernel void k(__global int8 *out) {
    int i = get_global_id(0);
    int indexed[2] = {1, 2}, pointed[2] = {3, i}, sized[3] = {5};
    int named[3] = {[2] = i}, flat[2][2] = {1, 2, i, 4}, own[2] = {i, sizeof own};
    volatile int shaky[1] = {i};
    int large[65] = {i};
    out[i] = (int8)(indexed[i & 1], second(&pointed[0]), (int)sizeof sized, named[2], flat[1][0], own[1], shaky[0], large[0]);
}
