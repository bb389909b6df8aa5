/* The folder in which one window keeps copies of its unsaved work. It is locked for as long as the
 * window's process lives, so an unlocked one is what a crash has left. Any thread may use it. */
#pragma once

#include "core/session/lesson.h"

typedef struct SpnRecoveryFolder SpnRecoveryFolder;

/* One file of the folder: a session, or else the lesson. */
typedef struct {
    SpnSession *session;
    SpnLesson *lesson;
    int number; /* tells the sessions apart, and rises with time */
} SpnRecoveryCopy;

/* The folder is made inside `parent` when it is first needed. */
SpnRecoveryFolder *spn_recovery_folder_new(const char *parent);

/* One in `parent` that holds work and that no open window has locked, or NULL. */
SpnRecoveryFolder *spn_recovery_folder_find_lost(const char *parent);

/* Unlocks it, and leaves its files. */
void spn_recovery_folder_free(SpnRecoveryFolder *folder);

/* Makes the folder hold these SpnRecoveryCopy and no others. */
bool spn_recovery_folder_write(SpnRecoveryFolder *folder, const GArray *copies, GError **error);

/* The paths of its files, the oldest session first and the lesson last. */
GPtrArray *spn_recovery_folder_list(const SpnRecoveryFolder *folder);

/* Moves in a file of another folder, as that of `copy`. */
bool spn_recovery_folder_adopt(SpnRecoveryFolder *folder, const char *path, SpnRecoveryCopy copy);

/* Removes it for good: later writes do nothing. */
void spn_recovery_folder_erase(SpnRecoveryFolder *folder);
