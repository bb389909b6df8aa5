#include "ui/lab/theorist.h"

#include "ui/lab/worker.h"

struct SpnTheorist {
    SpnSession *session;
    SpnWorker *curves;
    SpnWorker *diagrams;
    SpnExperiment diagram_in_hand;
    bool on_loan; /* the current curve shows the theory of other settings */
    bool diagram_held;
    void (*changed)(void *owner);
    void *owner;
};

static bool same_theory(const SpnExperiment *a, const SpnExperiment *b)
{
    const SpnTheoryQuery p = spn_experiment_theory_query(a);
    SpnTheoryQuery q = spn_experiment_theory_query(b);
    q.machine.inputs = p.machine.inputs;
    return spn_machine_equal(&p.machine, &q.machine) && p.temperature == q.temperature &&
           p.approximation == q.approximation && a->compare == b->compare;
}

static bool same_diagram(const SpnExperiment *a, const SpnExperiment *b)
{
    SpnExperiment p = *a, q = *b;
    p.temperature = spn_phases_top_temperature(a->temperature);
    q.temperature = spn_phases_top_temperature(b->temperature);
    q.compare = p.compare;
    return same_theory(&p, &q);
}

static bool has_own_diagram(const SpnCurve *curve)
{
    const SpnTheoryQuery query = spn_experiment_theory_query(&curve->experiment);
    return curve->phases && spn_phases_answer(curve->phases, &query);
}

static void clear_theory(SpnCurve *curve)
{
    g_clear_pointer(&curve->solution, spn_solution_unref);
    g_clear_pointer(&curve->reference, spn_solution_unref);
    g_clear_pointer(&curve->gap, g_free);
    g_ptr_array_unref(curve->comparisons);
    curve->comparisons = g_ptr_array_new();
}

static void share_theory(SpnCurve *curve, const SpnCurve *from)
{
    clear_theory(curve);
    curve->solution = from->solution ? spn_solution_ref(from->solution) : NULL;
    curve->reference = from->reference ? spn_solution_ref(from->reference) : NULL;
    curve->gap = g_strdup(from->gap);
    g_ptr_array_unref(curve->comparisons);
    curve->comparisons = g_ptr_array_ref(from->comparisons);
}

static void share_diagram(SpnCurve *curve, const SpnCurve *from)
{
    g_clear_pointer(&curve->phases, spn_phases_unref);
    curve->phases = from->phases ? spn_phases_ref(from->phases) : NULL;
}

static SpnCurve *blank_for(const SpnCurve *curve)
{
    SpnExperiment experiment = curve->experiment;
    experiment.runs = 0;
    return spn_curve_new(&experiment);
}

/* A curve in hand is never cancelled: in a steady drag none would ever be finished. */
static void request_curve(SpnTheorist *self)
{
    const GPtrArray *curves = self->session->curves;
    for (int i = (int)curves->len - 1; i >= 0 && !spn_worker_is_busy(self->curves); i--) {
        const SpnCurve *curve = curves->pdata[i];
        const bool on_loan = self->on_loan && i == (int)curves->len - 1;
        if (on_loan || (!curve->solution && !curve->gap))
            spn_worker_run(self->curves, blank_for(curve));
    }
}

static void request_diagram(SpnTheorist *self)
{
    SpnCurve *curve = spn_session_current(self->session);
    if (spn_worker_is_busy(self->diagrams)) {
        if (!same_diagram(&self->diagram_in_hand, &curve->experiment))
            spn_worker_cancel(self->diagrams);
    } else if (!has_own_diagram(curve) && !self->diagram_held) {
        self->diagram_in_hand = curve->experiment;
        spn_worker_run(self->diagrams, blank_for(curve));
    }
}

static void on_curve_solved(void *task, void *owner)
{
    SpnTheorist *self = owner;
    const SpnCurve *solved = task;
    SpnCurve *current = spn_session_current(self->session);
    if (self->on_loan) {
        share_theory(current, solved);
        self->on_loan = !same_theory(&current->experiment, &solved->experiment);
    }
    for (guint i = 0; i < self->session->curves->len; i++) {
        SpnCurve *curve = self->session->curves->pdata[i];
        if (same_theory(&curve->experiment, &solved->experiment))
            share_theory(curve, solved);
    }
    request_curve(self);
    self->changed(self->owner);
}

static void on_diagram_solved(void *task, void *owner)
{
    SpnTheorist *self = owner;
    const SpnCurve *solved = task;
    SpnCurve *current = spn_session_current(self->session);
    if (solved && same_diagram(&current->experiment, &solved->experiment)) {
        share_diagram(current, solved);
        self->changed(self->owner);
    } else {
        request_diagram(self);
    }
}

static bool solve_curve(void *curve, void *cache, const SpnCancel *cancel)
{
    return spn_curve_solve(curve, cache, cancel);
}

static bool solve_diagram(void *curve, void *cache, const SpnCancel *cancel)
{
    return spn_curve_solve_phases(curve, cache, cancel);
}

SpnTheorist *spn_theorist_new(void (*changed)(void *owner), void *owner)
{
    static const SpnWorkerKind curves = {solve_curve, on_curve_solved,
                                         (GDestroyNotify)spn_curve_free,
                                         (GDestroyNotify)spn_theory_cache_free};
    static const SpnWorkerKind diagrams = {solve_diagram, on_diagram_solved,
                                           (GDestroyNotify)spn_curve_free,
                                           (GDestroyNotify)spn_theory_cache_free};
    SpnTheorist *self = g_new0(SpnTheorist, 1);
    self->curves = spn_worker_new(&curves, spn_theory_cache_new(), self);
    self->diagrams = spn_worker_new(&diagrams, spn_theory_cache_new(), self);
    self->changed = changed;
    self->owner = owner;
    return self;
}

void spn_theorist_free(SpnTheorist *theorist)
{
    spn_worker_free(theorist->curves);
    spn_worker_free(theorist->diagrams);
    g_free(theorist);
}

void spn_theorist_serve(SpnTheorist *theorist, SpnSession *session)
{
    if (session != theorist->session)
        theorist->on_loan = false;
    theorist->session = session;
    request_curve(theorist);
    request_diagram(theorist);
}

void spn_theorist_lend(SpnTheorist *theorist, const SpnCurve *previous)
{
    SpnCurve *current = spn_session_current(theorist->session);
    share_theory(current, previous);
    share_diagram(current, previous);
    theorist->on_loan |= !same_theory(&current->experiment, &previous->experiment);
}

void spn_theorist_strip_loan(const SpnTheorist *theorist, SpnCurve *curve)
{
    if (theorist->on_loan)
        clear_theory(curve);
    if (!has_own_diagram(curve))
        g_clear_pointer(&curve->phases, spn_phases_unref);
}

bool spn_theorist_is_up_to_date(const SpnTheorist *theorist)
{
    const SpnCurve *current = spn_session_current(theorist->session);
    return !theorist->on_loan && (current->solution || current->gap);
}

void spn_theorist_hold_diagram(SpnTheorist *theorist, bool held)
{
    theorist->diagram_held = held;
}

bool spn_theorist_is_busy(const SpnTheorist *theorist)
{
    return spn_worker_is_busy(theorist->curves) || spn_worker_is_busy(theorist->diagrams);
}
