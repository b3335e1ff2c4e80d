// Drivers inline each call, so unrolling all these loops would leave them 16^7 copies to compile.
int f0(int x) { return x + 1; }
int f1(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f0(x); return x + 1; }
int f2(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f1(x); return x + 1; }
int f3(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f2(x); return x + 1; }
int f4(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f3(x); return x + 1; }
int f5(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f4(x); return x + 1; }
int f6(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f5(x); return x + 1; }
int f7(int x) { for (int t = 0; t < 16; t++) if (x < -t) x = f6(x); return x + 1; }
kernel void tally(global int *v) { v[get_global_id(0)] = f7(v[get_global_id(0)]); }
