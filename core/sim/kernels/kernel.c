#include "core/sim/kernels/kernel.h"

#include <glib.h>

extern const SpnKernel spn_kernel_portable, spn_kernel_avx2;

const SpnKernel *spn_kernel_available(int index)
{
#ifdef __x86_64__
    if (index == 1 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return &spn_kernel_avx2;
#endif
    return index == 0 ? &spn_kernel_portable : NULL;
}

const SpnKernel *spn_kernel_choose(void)
{
    const char *wanted = g_getenv("SPINODAL_KERNEL");
    const SpnKernel *kernel = NULL;
    for (int i = 0; spn_kernel_available(i); i++) {
        kernel = spn_kernel_available(i);
        if (wanted && g_ascii_strcasecmp(wanted, kernel->name) == 0)
            break;
    }
    return kernel;
}
