#include "core/error.h"

GQuark spn_error_quark(void)
{
    return g_quark_from_static_string("spinodal-error");
}
