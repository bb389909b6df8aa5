#include "core/base/limits.h"
#include "core/base/system.h"

/* POSIX has no default size of stacks to set. */
void spn_system_init(void)
{
}

/* What is already mapped is not known, so half of a limit is left for it. */
double spn_system_memory(void)
{
    return fmin(spn_physical_memory(), spn_address_limit() / 2);
}

int spn_system_processors(void)
{
    return (int)g_get_num_processors();
}

int spn_system_prepare_threads(int wanted)
{
    return spn_threads_within_limit(wanted);
}

/* A priority would hold for the whole process. */
void spn_system_defer_thread(void)
{
}

void spn_system_keep_freed_memory(void)
{
}

void spn_system_prefer_large_pages(G_GNUC_UNUSED void *memory, G_GNUC_UNUSED size_t bytes)
{
}

int spn_system_open_unnamed(G_GNUC_UNUSED const char *folder)
{
    return -1;
}

bool spn_system_name_file(G_GNUC_UNUSED int descriptor, G_GNUC_UNUSED const char *path)
{
    return false;
}

bool spn_system_copy_attributes(G_GNUC_UNUSED const char *model, G_GNUC_UNUSED int descriptor)
{
    return true;
}
