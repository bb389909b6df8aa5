/* Reads the program as a screen reader does: over AT-SPI, on the bus that with-at-spi starts. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    char *path;
    char *role; /* AT-SPI's name for it, such as "slider" */
    char *name;
} Accessible;

void at_spi_connect(void);

/* Each Accessible of the program that can take the focus, in order. */
GPtrArray *at_spi_read_tree(void);

/* The first with this role whose name holds these words, or NULL. */
const Accessible *at_spi_find(const GPtrArray *tree, const char *role, const char *words);

char *at_spi_description(const Accessible *accessible);
double at_spi_value(const Accessible *accessible);

/* What a screen reader has been given to speak unprompted, a line each: announcements, and new
 * descriptions of what has the focus. The caller may empty it. */
GString *at_spi_speech(void);
