/* Releasing an atomic GLib box. ThreadSanitizer cannot see the order that its count sets up between
 * threads, and is told of it here. */
#pragma once

#include <glib.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define SPN_BOX_RELEASING(box) __tsan_release(box)
#define SPN_BOX_CLEARING(box) __tsan_acquire(box)
#else
#define SPN_BOX_RELEASING(box) (void)(box)
#define SPN_BOX_CLEARING(box) (void)(box)
#endif
