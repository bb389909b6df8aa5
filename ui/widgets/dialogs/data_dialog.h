/* Adds a table to the window as outside data, and asks which columns to draw. */
#pragma once

#include "core/io/csv/data_table.h"
#include "ui/widgets/window/window.h"

/* Takes the table. There is no question if its header names the columns, or it has only two. */
void spn_data_dialog_offer(SpnWindow *window, SpnDataTable *table);
