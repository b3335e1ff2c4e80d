// Which kernels rely on the order in which a device runs work-items.
#include "passes/analysis/schedule.h"
#include "tests/unit/support.h"

static void expect(const char *reason, const char *body) {
    renew_context();
    const Node *kernel = translate_with(
        "-cl-std=CL2.0",
        string_format(cx,
                      "bool take(volatile global int *m) { return !atomic_xchg(m, 1); }\n"
                      "void ask(volatile global int *m, int *got) { *got = atomic_or(m, 1); }\n"
                      "void settle(void) { mem_fence(CLK_GLOBAL_MEM_FENCE); }\n"
                      "kernel void k(global int *m, volatile global int *v,\n"
                      "              global atomic_int *a, int n) { int x = 0, y = 0; %s }",
                      body));
    const char *found = schedule_find_reliance(cx, kernel).reason;
    ck_assert_msg(reason ? found && strstr(found, reason) : !found, "%s: %s", body,
                  found ? found : "none");
}

TEST(finds_waits) {
    expect("wait", "while (!take(m));");
    expect("wait", "for (int t = 0; t < n; t++) if (take(m)) break;");
    expect("wait", "for (int t = 0; t < n; t++) { if (!take(m)) continue; return; }");
    expect("wait", "for (int t = 0; t < n; t++) if (!take(m)) t--;");
    expect("wait", "do { ask(m, &x); y = x & 1; } while (y);");
    expect("wait", "while (atomic_dec(m) <= 0) atomic_inc(m);");
    expect("wait", "while (*v != n);");
    expect("wait", "again: if (!take(m)) goto again;");
}

TEST(tells_locks_from_retries) {
    expect("wait", "while (atomic_cmpxchg(m, x, 1) != x);");
    expect("wait", "do x = *v & ~1; while (atomic_cmpxchg(v, x, x | 1) != x);");
    expect("wait", "do x = *v; while (x == 1 || atomic_cmpxchg(v, x, 1) != x);");
    expect("wait", "do x = 0; while (!atomic_compare_exchange_weak(a, &x, 1));");
    expect("wait", "do { x = 0; atomic_compare_exchange_strong(a, &x, 1); } while (x != 0);");
    expect("wait", "do x = *v; while (atomic_cmpxchg(m, x, x * 2) != x);");
    expect("wait", "do x = v[1]; while (atomic_cmpxchg(v, x, x * 2) != x);");
    expect("wait", "do { x = *v; y = x ? -1 : atomic_cmpxchg(v, x, 1); } while (y != x);");
    expect("wait", "do { x = *v; atomic_cmpxchg(v, x, 1); } while (x != 0);");
    expect("wait", "while (!y) { if (atomic_cmpxchg(m, 0, 1)) continue; y = 1; }");
    expect(NULL, "do x = *v; while (atomic_cmpxchg(v, x, x * 2) != x);");
    expect(NULL, "do x = v[n]; while (atomic_cmpxchg(v + n, x, x * 2) != x);");
    expect(NULL, "y = *m; do { x = y; y = atomic_cmpxchg(m, x, x * 2); } while (x != y);");
    expect(NULL, "for (;;) { int old = *v; if (atomic_cmpxchg(v, old, n) == old) break; }");
    expect(NULL, "while (!atomic_compare_exchange_weak(a, &x, x * 2));");
}

TEST(passes_atomics_that_decide_no_exit) {
    expect(NULL, "while (m[x] != 0) atomic_inc(&m[n + x++]);");
    expect(NULL, "for (int t = 0; t < n; t++) { if (t == x) break; m[atomic_inc(m)] = t; }");
    expect(NULL, "for (int t = 0; t < n; t++) { if (take(m)) continue; x++; }");
}

TEST(finds_lockstep) {
    expect("fence", "m[x] += m[x + 1]; settle(); m[x] += m[x + 2];");
    expect("stored and loaded", "v[x] += v[x + 1];");
    expect("volatile local", "local int s[4]; volatile local int *p = s; x = p[1];");
    expect(NULL, "m[x] = v[x];");
}

#define SHARED "local int s[256]; const int l = get_local_id(0);"
#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE);"

TEST(finds_lockstep_that_has_no_fence) {
    expect("neighbour", SHARED "if (l < 32) { s[l] += s[l + 32]; s[l] += s[l + 16]; }");
    expect("neighbour", SHARED "for (int d = 1; d < n; d *= 2) if (l >= d) s[l] += s[l - d];");
    expect(NULL, SHARED "for (int d = n; d; d /= 2) { if (l < d) s[l] += s[l + d];" BARRIER "}");
    expect(NULL, SHARED "for (int d = n; d; d /= 2) {"
                        "    for (int i = l; i < d; i += 64) s[i] += s[i + d];" BARRIER "}");
    expect(NULL, SHARED "s[l] = n;" BARRIER "x = s[l + 1];");
    expect(NULL, SHARED "s[2 * l] = n; s[2 * l + 1] = n; x = s[2 * l] + s[2 * l + 1];");
    expect(NULL, SHARED "s[l] = n; s[l + 128] = n; x = s[l] + s[l + 128];");
}

SUITE("schedule", finds_waits, tells_locks_from_retries, passes_atomics_that_decide_no_exit,
      finds_lockstep, finds_lockstep_that_has_no_fence)
