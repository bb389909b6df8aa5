#include "tests/gui/at_spi.h"

#include <string.h>

#define ACCESSIBLE "org.a11y.atspi.Accessible"
#define REGISTRY "org.a11y.atspi.Registry"
#define ROOT "/org/a11y/atspi/accessible/root"

enum { STATE_FOCUSABLE = 1 << 11, STATE_FOCUSED = 1 << 12 };

static GDBusConnection *bus;
static char *program; /* its name on the bus */
static GString *speech;
static char focus[256]; /* a path */

static void keep_result(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

/* The window answers from this very thread, so the main loop must run meanwhile. NULL on error. */
static GVariant *call(const char *owner, const char *path, const char *interface,
                      const char *method, GVariant *arguments)
{
    g_autoptr(GAsyncResult) result = NULL;
    g_dbus_connection_call(bus, owner, path, interface, method, arguments, NULL, 0, -1, NULL,
                           keep_result, &result);
    while (!result)
        g_main_context_iteration(NULL, true);
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(bus, result, NULL);
    return reply && g_variant_n_children(reply) ? g_variant_get_child_value(reply, 0) : NULL;
}

static GVariant *property(const char *path, const char *interface, const char *name)
{
    g_autoptr(GVariant) boxed = call(program, path, "org.freedesktop.DBus.Properties", "Get",
                                     g_variant_new("(ss)", interface, name));
    return boxed ? g_variant_get_variant(boxed) : NULL;
}

static char *text_property(const char *path, const char *name)
{
    g_autoptr(GVariant) text = property(path, ACCESSIBLE, name);
    return text ? g_variant_dup_string(text, NULL) : g_strdup("");
}

static guint32 states_of(const char *path)
{
    g_autoptr(GVariant) states = call(program, path, ACCESSIBLE, "GetState", NULL);
    guint32 first = 0;
    if (states)
        g_variant_get_child(states, 0, "u", &first);
    return first;
}

static void on_event(G_GNUC_UNUSED GDBusConnection *connection, G_GNUC_UNUSED const char *sender,
                     const char *path, G_GNUC_UNUSED const char *interface, const char *signal,
                     GVariant *arguments, G_GNUC_UNUSED void *data)
{
    const char *detail;
    int on;
    g_autoptr(GVariant) value = NULL;
    g_variant_get_child(arguments, 0, "&s", &detail);
    g_variant_get_child(arguments, 1, "i", &on);
    g_variant_get_child(arguments, 3, "v", &value);
    if (g_str_equal(detail, "focused") && on)
        g_strlcpy(focus, path, sizeof focus);
    if (g_str_equal(signal, "Announcement") ||
        (g_str_equal(detail, "accessible-description") && g_str_equal(path, focus)))
        g_string_append_printf(speech, "%s\n", g_variant_get_string(value, NULL));
}

void at_spi_connect(void)
{
    g_autoptr(GError) error = NULL;
    bus = g_dbus_connection_new_for_address_sync(g_getenv("AT_SPI_BUS_ADDRESS"),
                                                 G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                     G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                                 NULL, NULL, &error);
    g_assert_no_error(error);
    speech = g_string_new(NULL);
    g_dbus_connection_signal_subscribe(bus, NULL, "org.a11y.atspi.Event.Object", NULL, NULL, NULL,
                                       0, on_event, NULL, NULL);
    /* Newer versions of GTK send events only if someone has asked for them. */
    const GVariant *none = call(REGISTRY, "/org/a11y/atspi/registry", REGISTRY, "RegisterEvent",
                                g_variant_new("(s^ass)", "object:", (char *[]){NULL}, ""));
    g_assert_null(none);
}

static void free_accessible(void *data)
{
    Accessible *accessible = data;
    g_free(accessible->path);
    g_free(accessible->role);
    g_free(accessible->name);
    g_free(accessible);
}

static void read_branch(GPtrArray *tree, const char *path)
{
    const guint32 states = states_of(path);
    if (states & STATE_FOCUSED)
        g_strlcpy(focus, path, sizeof focus);
    g_autoptr(GVariant) role =
        states & STATE_FOCUSABLE ? call(program, path, ACCESSIBLE, "GetRoleName", NULL) : NULL;
    if (role) {
        const Accessible found = {g_strdup(path), g_variant_dup_string(role, NULL),
                                  text_property(path, "Name")};
        g_ptr_array_add(tree, g_memdup2(&found, sizeof found));
    }
    g_autoptr(GVariant) children = call(program, path, ACCESSIBLE, "GetChildren", NULL);
    for (gsize i = 0; children && i < g_variant_n_children(children); i++) {
        const char *child;
        g_variant_get_child(children, i, "(&s&o)", NULL, &child);
        read_branch(tree, child);
    }
}

GPtrArray *at_spi_read_tree(void)
{
    for (int tries = 0; !program; tries++) {
        g_assert_cmpint(tries, <, 1000);
        g_autoptr(GVariant) programs = call(REGISTRY, ROOT, ACCESSIBLE, "GetChildren", NULL);
        if (programs && g_variant_n_children(programs) > 0)
            g_variant_get_child(programs, 0, "(s&o)", &program, NULL);
        else
            g_usleep(10000);
    }
    GPtrArray *tree = g_ptr_array_new_with_free_func(free_accessible);
    read_branch(tree, ROOT);
    return tree;
}

const Accessible *at_spi_find(const GPtrArray *tree, const char *role, const char *words)
{
    for (guint i = 0; i < tree->len; i++) {
        const Accessible *accessible = tree->pdata[i];
        if (g_str_equal(accessible->role, role) && strstr(accessible->name, words))
            return accessible;
    }
    return NULL;
}

char *at_spi_description(const Accessible *accessible)
{
    return text_property(accessible->path, "Description");
}

double at_spi_value(const Accessible *accessible)
{
    g_autoptr(GVariant) value = property(accessible->path, "org.a11y.atspi.Value", "CurrentValue");
    g_assert_nonnull(value);
    return g_variant_get_double(value);
}

GString *at_spi_speech(void)
{
    return speech;
}
