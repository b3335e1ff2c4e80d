// Directives, continued lines and macros may cut through statements, and skipped text need not be code.
#include "split_by_directives.h"
#include "split_by_directives.h"
#if 0
this is } not ( code
#endif

__kernel void k(__global const sample *a, __global sample *out)
{
    int i = get_global_id(0);
    JOIN(sam, ple) to\
tal = 0;
    LOOP(j, 3)
#if SIGNED
        if (a[i + j] < 0) {
#else
        if (a[i + j] > 0) {
#endif
            total += a[i + j] // the factor follows
#ifdef TWICE
                    * 2
#endif
                    ;
        }
    END
    out[i] = total;
}
