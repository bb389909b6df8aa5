#include "app/arguments.h"

#include "core/base/error.h"

static const SpnOption *option_at(const SpnArguments *arguments, guint index)
{
    return &g_array_index(arguments->options, SpnOption, index);
}

/* The option that `word` starts with a letter of, or spells in full; if it takes a value. */
static const SpnOption *find_with_value(const SpnArguments *arguments, const char *word)
{
    for (guint i = 0; word[0] == '-' && word[1] && i < arguments->options->len; i++) {
        const SpnOption *option = option_at(arguments, i);
        if (option->placeholder && (word[1] == '-' ? g_str_equal(word + 2, option->parameter->name)
                                                   : word[1] == option->parameter->letter))
            return option;
    }
    return NULL;
}

/* GOption takes neither -K9 nor -K=9, so each
 * option and its value become the one word --name=value. */
static GStrv spell_out(const SpnArguments *arguments, char *const *argv, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, *argv++);
    for (bool only_files = false; *argv; argv++) {
        const char *word = *argv;
        only_files = only_files || g_str_equal(word, "--");
        const SpnOption *option = only_files ? NULL : find_with_value(arguments, word);
        if (!option) {
            g_strv_builder_add(words, word);
            continue;
        }

        bool attached = word[1] != '-' && word[2] != '\0';
        const char *value = attached ? word + (word[2] == '=' ? 3 : 2) : *++argv;
        if (!value) {
            g_autofree char *allowed = option->parameter->type
                                           ? spn_parameter_allowed(option->parameter)
                                           : g_strconcat("a ", option->placeholder, NULL);
            spn_refuse(error, "%s: the value is missing; give %s", word, allowed);
            return NULL;
        }
        g_autofree char *joined = g_strdup_printf("--%s=%s", option->parameter->name, value);
        g_strv_builder_add(words, joined);
    }
    return g_strv_builder_end(words);
}

/* Values are taken as file names, that is, as bytes: GOption's numbers depend on the locale, and
 * its strings fail outside ASCII in the C locale. */
static bool collect(SpnArguments *arguments, const SpnUsage *usage, GStrv *words, GError **error)
{
    guint count = arguments->options->len;
    g_autofree gboolean *switches = g_new0(gboolean, count);
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, count + 2);
    for (guint i = 0; i < count; i++) {
        const SpnOption *option = option_at(arguments, i);
        entries[i] = (GOptionEntry){
            .long_name = option->parameter->name,
            .short_name = option->parameter->letter,
            .arg = option->placeholder ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
            .arg_data = option->placeholder ? (void *)&arguments->values[i] : &switches[i],
        };
    }
    entries[count] = (GOptionEntry){.long_name = G_OPTION_REMAINING,
                                    .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                    .arg_data = &arguments->files};

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) fault = NULL;
    if (!g_option_context_parse_strv(context, words, &fault)) {
        g_autofree char *name = spn_usage_name(usage);
        return spn_refuse(error, "%s; %s --help lists the options", fault->message, name);
    }

    for (guint i = 0; i < count; i++)
        if (switches[i])
            arguments->values[i] = g_new0(char *, 1);
    if (!arguments->files)
        arguments->files = g_new0(char *, 1);
    return true;
}

/* GOption keeps the order of one option's values, but not that between options. `words` are as
 * spell_out leaves them. */
static void note_order(SpnArguments *arguments, char *const *words)
{
    g_autofree guint *seen = g_new0(guint, arguments->options->len);
    for (words++; *words && !g_str_equal(*words, "--"); words++) {
        for (guint i = 0; i < arguments->options->len; i++) {
            const char *name = option_at(arguments, i)->parameter->name;
            g_autofree char *start = g_strconcat("--", name, "=", NULL);
            if (g_str_has_prefix(*words, start) && arguments->values[i] &&
                arguments->values[i][seen[i]])
                g_array_append_vals(arguments->typed,
                                    &(SpnTyped){name, arguments->values[i][seen[i]++]}, 1);
        }
    }
}

static bool check_use(const SpnArguments *arguments, const SpnUsage *usage, GError **error)
{
    g_autofree char *name = spn_usage_name(usage);
    for (guint i = 0; i < arguments->options->len; i++) {
        const SpnOption *option = option_at(arguments, i);
        if (arguments->values[i] && !(option->flag & usage->takes))
            return spn_refuse(error, "`%s`: %s cannot use it; %s --help lists the options",
                              option->parameter->name, name, name);
    }

    guint files = g_strv_length(arguments->files), most = usage->files == SPN_OPTIONAL_FILE;
    if (usage->files == SPN_SOME_FILES)
        return files > 0 || spn_refuse(error, "FILE is missing: %s %s", name, usage->arguments);
    if (files > most) {
        g_autofree char *quoted = spn_error_quote(arguments->files[most]);
        return spn_refuse(error, "%s is one word too many; see %s --help", quoted, name);
    }
    return files == 0 || !spn_arguments_have(arguments, SPN_TAKES_PRESET) ||
           spn_refuse(error, "--preset: give a preset or a FILE, not both");
}

SpnArguments *spn_arguments_parse(const SpnUsage *usage, char *const *argv, GError **error)
{
    g_autoptr(SpnArguments) arguments = g_new0(SpnArguments, 1);
    arguments->options = spn_options_of(~0U);
    arguments->values = g_new0(GStrv, arguments->options->len);
    arguments->typed = g_array_new(FALSE, FALSE, sizeof(SpnTyped));
    arguments->settings.shard = SPN_ALL_SHARDS;

    g_auto(GStrv) words = spell_out(arguments, argv, error);
    g_auto(GStrv) consumed = g_strdupv(words);
    if (!words || !collect(arguments, usage, &consumed, error))
        return NULL;
    note_order(arguments, words);
    if (!spn_arguments_have(arguments, SPN_TAKES_HELP) &&
        !(check_use(arguments, usage, error) &&
          spn_arguments_apply(arguments, SPN_SETS_SETTINGS, &arguments->settings, error)))
        return NULL;
    return g_steal_pointer(&arguments);
}

void spn_arguments_free(SpnArguments *arguments)
{
    for (guint i = 0; i < arguments->options->len; i++)
        g_strfreev(arguments->values[i]);
    g_free(arguments->values);
    g_array_unref(arguments->options);
    g_array_unref(arguments->typed);
    g_strfreev(arguments->files);
    g_free(arguments);
}

char *const *spn_arguments_all(const SpnArguments *arguments, const char *name)
{
    for (guint i = 0; i < arguments->options->len; i++)
        if (g_str_equal(option_at(arguments, i)->parameter->name, name))
            return arguments->values[i];
    g_return_val_if_reached(NULL);
}

const char *spn_arguments_last(const SpnArguments *arguments, const char *name)
{
    const char *last = NULL;
    for (char *const *value = spn_arguments_all(arguments, name); value && *value; value++)
        last = *value;
    return last;
}

bool spn_arguments_have(const SpnArguments *arguments, unsigned takes)
{
    for (guint i = 0; i < arguments->options->len; i++)
        if (arguments->values[i] && option_at(arguments, i)->flag & takes)
            return true;
    return false;
}

bool spn_arguments_apply(const SpnArguments *arguments, SpnOwner kind, void *owner, GError **error)
{
    for (guint i = 0; i < arguments->options->len; i++) {
        const SpnOption *option = option_at(arguments, i);
        if (option->owner != kind || spn_option_takes_list(option))
            continue;
        for (char **value = arguments->values[i]; value && *value; value++)
            if (!spn_parameter_parse(option->parameter, owner, *value, error))
                return false;
    }
    return true;
}
