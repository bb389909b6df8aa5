/* The overlap of each student unit with each teacher unit, for one run at one alpha. */
#include "ui/views/drawing.h"
#include "ui/views/text/words.h"

#include <math.h>

/* Tree and parity units share no input with the other teacher units, so only the diagonal can
 * differ from zero. Beyond this K the zeros are not worth drawing. */
enum { MAX_K_WITH_ZEROS = 31 };

static void draw_cells(SpnDrawing *drawing, const SpnMachine *machine, const float *overlaps)
{
    SpnFigure *figure = drawing->figure;
    int units = machine->hidden_units;
    bool full = machine->architecture == SPN_FULL;
    SpnMark *cells = spn_figure_add(figure, SPN_MARK_CELLS,
                                    (SpnPen){.term = "overlaps of hidden units"}, "overlap");
    for (int k = 0; k < units; k++) {
        for (int l = 0; l < units; l++) {
            double overlap = full ? overlaps[k * units + l] : k == l ? overlaps[k] : 0;
            if (full || k == l || units <= MAX_K_WITH_ZEROS)
                spn_mark_add_datum(cells, (SpnDatum){l + 1, k + 1, overlap, NAN});
        }
    }

    bool compact = drawing->context->compact;
    figure->square = true;
    figure->x = (SpnAxis){.min = 0.5, .max = units + 0.5, .integer = true, .term = "hidden units"};
    figure->y = figure->x;
    figure->y.reversed = true;
    figure->x.label = g_strdup(compact ? "teacher" : "teacher unit");
    figure->y.label = g_strdup(compact ? "student" : "student unit");
}

/* The cursor's run if its overlaps are kept, else the first that has them; -1 if none has. */
static int choose_run(const SpnResults *results, int wanted, int step)
{
    int kept = MIN(spn_results_runs(results), SPN_RUNS_WITH_OVERLAPS);
    if (wanted >= 0 && wanted < kept && spn_results_detail(results, SPN_OVERLAPS, wanted, step))
        return wanted;
    for (int run = 0; run < kept; run++)
        if (spn_results_detail(results, SPN_OVERLAPS, run, step))
            return run;
    return -1;
}

void spn_draw_units(SpnDrawing *drawing)
{
    SpnStudents students;
    if (!spn_drawing_find_students(drawing, spn_drawing_step_or_top(drawing), true, &students))
        return;
    int run = choose_run(students.results, drawing->context->cursor.run, students.step);
    if (run < 0) {
        spn_drawing_explain(drawing, "These runs do not hold the overlaps of single units.");
        return;
    }

    if (students.hands_on) {
        spn_drawing_set_title(drawing, "overlaps of the hidden units");
    } else {
        g_autofree char *place = spn_step_words(&drawing->focus->curve->experiment, students.step);
        g_autofree char *title = g_strdup_printf("%s, run %d", place, run);
        spn_drawing_set_place(drawing, title);
    }
    draw_cells(drawing, students.machine,
               spn_results_detail(students.results, SPN_OVERLAPS, run, students.step));
}
