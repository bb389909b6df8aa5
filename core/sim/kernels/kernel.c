#include "core/sim/kernels/kernel.h"

/* Below this, 512 bits were measured to gain nothing. */
enum { WIDE_EXAMPLES = 4096 };

extern const SpnKernel spn_kernel_portable, spn_kernel_avx2, spn_kernel_avx512, spn_kernel_wide;

const SpnKernel *spn_kernel_available(int index)
{
#ifdef __x86_64__
    if (index == 1 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return &spn_kernel_avx2;
    if (index == 2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return &spn_kernel_avx512;
#endif
    return index == 0 ? &spn_kernel_portable : NULL;
}

const SpnKernel *spn_kernel_choose(int examples)
{
    const char *wanted = g_getenv("SPINODAL_KERNEL");
    const SpnKernel *best = &spn_kernel_portable, *kernel;
    for (int i = 0; (kernel = spn_kernel_available(i)); i++) {
        if (wanted && g_ascii_strcasecmp(wanted, kernel->name) == 0)
            return kernel;
        best = kernel->step == 1 || examples >= WIDE_EXAMPLES ? kernel : best;
    }
    return g_strcmp0(wanted, spn_kernel_wide.name) == 0 ? &spn_kernel_wide : best;
}
