// Arguments keep their order, and every value the type that the helper gave it.
typedef int4 loose4 __attribute__((aligned(4)));

int odd(int v) { int twice = v * 2; return twice + 1; }
int take(int *counter) { return (*counter)++; }
int less(int a, int b) { return a - b; }
int after(int v) { __typeof__(v) copy = v; copy++; return copy; }
int4 pair_at(__global loose4 *p) { return p[0] + p[1]; }
void clear(int *p) { *p = 0; }
int sum_with(int v) { return ({ int own = v + 1; own * own; }); }
int shaken(volatile int v) { return v + v; }
int signed_of(int v) { return v < 0; }
int doubled(int v) { v *= 2; return v; }

__kernel void k(__global int *in, __global int8 *out, __global int4 *pairs) {
    const int i = get_global_id(0);
    int count = i, own = in[i], *p = &count;
    __global int4 *askew = (__global int4 *)(in + 1);
    out[i].s0 = ({ odd(own); odd(i); });
    out[i].s1 = less(count, take(&count));
    *p = take(p);
    out[i].s2 = count + after(i);
    out[i].s3 = sum_with(own);
    out[i].s4 = shaken(own);
    out[i].s5 = signed_of(own + 0u);
    out[i].s6 = doubled(own) + own;
    const int *sealed = p;
    clear(sealed);
    out[i].s7 = count;
    pairs[i] = pair_at(askew);
}
