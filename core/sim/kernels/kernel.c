#include "core/sim/kernels/kernel.h"

extern const SpnKernel spn_kernel_portable, spn_kernel_avx2, spn_kernel_vpopcnt, spn_kernel_wide;

/* Each variant needs the instructions of those before it. With a few hundred examples, vectors of
 * 512 bits are slower than those of 256. */
static const struct {
    const SpnKernel *kernel;
    int least_examples; /* from which it was measured to be the fastest */
} variants[] = {
    {&spn_kernel_portable, 0},
#ifdef __x86_64__
    {&spn_kernel_avx2, 0},
    {&spn_kernel_vpopcnt, 1000},
#endif
};

static int count_available(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("popcnt"))
        return 1;
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl") ||
        !__builtin_cpu_supports("avx512vpopcntdq"))
        return 2;
#endif
    return G_N_ELEMENTS(variants);
}

const SpnKernel *spn_kernel_available(int index)
{
    return index < count_available() ? variants[index].kernel : NULL;
}

const SpnKernel *spn_kernel_choose(int examples)
{
    const char *wanted = g_getenv("SPINODAL_KERNEL");
    const SpnKernel *best = &spn_kernel_portable, *kernel;
    for (int i = 0; (kernel = spn_kernel_available(i)); i++) {
        if (wanted && g_ascii_strcasecmp(wanted, kernel->name) == 0)
            return kernel;
        best = examples >= variants[i].least_examples ? kernel : best;
    }
    return g_strcmp0(wanted, spn_kernel_wide.name) == 0 ? &spn_kernel_wide : best;
}
