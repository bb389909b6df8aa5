/* Reading and replacing whole files. Errors name the file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Above the largest session that is within the limits. */
#define SPN_MAX_FILE_BYTES 400000000

/* A file or a pipe of up to `most` bytes. */
GBytes *spn_file_read(const char *path, size_t most, GError **error);

/* Whether spn_file_replace could write there now. A failure is bad input. */
bool spn_file_check_writable(const char *path, GError **error);

/* Tells one state of a file from another. All is 0 if there is no regular file. */
typedef struct {
    guint64 inode, size, nanoseconds;
} SpnFileStamp;

SpnFileStamp spn_file_stamp(const char *path);
bool spn_file_stamp_equal(SpnFileStamp a, SpnFileStamp b);

/* The file holds either its old or its new contents, whatever happens. A symbolic link is followed,
 * owner, permissions and access control list are kept, and a device or pipe is simply written to. A
 * file that a rename would harm or cannot replace is written in place, once a whole copy is safe
 * beside it.
 *
 * It fails with G_FILE_ERROR_AGAIN unless the file still has this stamp at
 * the last moment. The stamp becomes that of the new contents. */
bool spn_file_replace(const char *path, GBytes *contents, SpnFileStamp *stamp, GError **error);

/* Whether both paths lead to one existing file. */
bool spn_file_same(const char *a, const char *b);

/* Whether it is the same file as one of `paths`, which ends with NULL, or is NULL. */
bool spn_file_among(const char *path, char *const *paths);
