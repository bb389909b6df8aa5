/* A command line, checked against a command's usage. */
#pragma once

#include "app/usage.h"

typedef struct {
    const char *name, *value;
} SpnTyped;

typedef struct {
    GArray *options; /* SpnOption: every option of any command */
    GStrv *values;   /* for each of them what was typed, or NULL; for a switch, an empty list */
    GArray *typed;   /* SpnTyped: the same values, in the order of the command line */
    GStrv files;     /* never NULL */
    SpnSettings settings;
} SpnArguments;

/* `argv[0]` is the name of the program or command. After --help or --version nothing more is
 * checked. */
SpnArguments *spn_arguments_parse(const SpnUsage *usage, char *const *argv, GError **error);
void spn_arguments_free(SpnArguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnArguments, spn_arguments_free)

/* Every value of the option with this long name, or NULL if it was not given. */
char *const *spn_arguments_all(const SpnArguments *arguments, const char *name);

/* The last of them. */
const char *spn_arguments_last(const SpnArguments *arguments, const char *name);

/* Whether any option of these SpnTakes flags was given. */
bool spn_arguments_have(const SpnArguments *arguments, unsigned takes);

/* Sets the fields of `owner`, a struct of the given kind. It skips the options that take lists. */
bool spn_arguments_apply(const SpnArguments *arguments, SpnOwner kind, void *owner, GError **error);
