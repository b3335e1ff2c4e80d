// Drivers inline each call, so unrolling all these loops would leave them 16^7 copies to compile.
int f0(int x) { return x + 1; }
int f1(int x) {
    if (x < -0) x = f0(x);
    if (x < -1) x = f0(x);
    if (x < -2) x = f0(x);
    if (x < -3) x = f0(x);
    if (x < -4) x = f0(x);
    if (x < -5) x = f0(x);
    if (x < -6) x = f0(x);
    if (x < -7) x = f0(x);
    if (x < -8) x = f0(x);
    if (x < -9) x = f0(x);
    if (x < -10) x = f0(x);
    if (x < -11) x = f0(x);
    if (x < -12) x = f0(x);
    if (x < -13) x = f0(x);
    if (x < -14) x = f0(x);
    if (x < -15) x = f0(x);
    return x + 1;
}
int f2(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f1(x); return x + 1; }
int f3(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f2(x); return x + 1; }
int f4(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f3(x); return x + 1; }
int f5(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f4(x); return x + 1; }
int f6(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f5(x); return x + 1; }
int f7(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f6(x); return x + 1; }
kernel void tally(global int *v) { v[get_global_id(0)] = f7(v[get_global_id(0)]); }
