/* Sessions as files of every kind, chosen by the ending: .json, .csv, .png, .svg and .pdf. */
#pragma once

#include "core/experiment/session.h"
#include "ui/plot/export.h"

/* The size, resolution and style of a display's exports. */
SpnPage spn_document_page(const SpnDisplay *display);

/* Whether the ending is known, the folder writable and the page within the limits. */
bool spn_document_check(const char *path, const SpnDisplay *display, GError **error);

/* Replaces the file atomically. A figure shows the session's panels and carries the session, whose
 * theory must be solved. The CSV holds the trail if there is one; else the means over the runs; or
 * the theory, if there are no runs. */
bool spn_document_save(const SpnSession *session, const char *path, GError **error);

/* The figure that spn_document_save would write. */
GBytes *spn_document_render(const SpnSession *session, SpnFormat format, GError **error);

/* Opens a session, or an exported PNG or SVG. It has at least one curve, and no theory yet. */
SpnSession *spn_document_open(const char *path, GError **error);
