#include "core/theory/solver/tabulated.h"

#include <gsl/gsl_spline.h>
#include <math.h>

static const struct {
    size_t offset;
    bool logarithmic; /* unless a value is 0 */
} columns[] = {
    {offsetof(SpnTheoryPoint, alpha), true},
    {offsetof(SpnTheoryPoint, eps_g), true},
    {offsetof(SpnTheoryPoint, eps_bayes), true},
    {offsetof(SpnTheoryPoint, eps_t), true},
    {offsetof(SpnTheoryPoint, overlap), false},
    {offsetof(SpnTheoryPoint, entropic_term), false},
    {offsetof(SpnTheoryPoint, energetic_term), false},
    {offsetof(SpnTheoryPoint, replicon), false},
    {offsetof(SpnTheoryPoint, q), false},
};

struct SpnTabulated {
    gsl_spline *splines[G_N_ELEMENTS(columns)];
    bool logarithmic[G_N_ELEMENTS(columns)];
    double from, to;
};

SpnTabulated *spn_tabulated_new(const GArray *points, bool stepped)
{
    SpnTabulated *self = g_new(SpnTabulated, 1);
    self->from = spn_points_at(points, 0)->t;
    self->to = spn_points_last(points)->t;
    g_autofree double *t = g_new(double, points->len), *values = g_new(double, points->len);
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++) {
        self->logarithmic[column] = columns[column].logarithmic;
        for (guint i = 0; i < points->len; i++) {
            t[i] = spn_points_at(points, i)->t;
            values[i] = G_STRUCT_MEMBER(double, spn_points_at(points, i), columns[column].offset);
            self->logarithmic[column] &= values[i] != 0;
        }
        for (guint i = 0; i < points->len && self->logarithmic[column]; i++)
            values[i] = log(values[i]);
        self->splines[column] =
            gsl_spline_alloc(stepped ? gsl_interp_steffen : gsl_interp_cspline, points->len);
        gsl_spline_init(self->splines[column], t, values, points->len);
    }
    return self;
}

void spn_tabulated_free(void *tabulated)
{
    SpnTabulated *self = tabulated;
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
        gsl_spline_free(self->splines[column]);
    g_free(self);
}

static SpnTheoryPoint point_at(const void *model, double t)
{
    const SpnTabulated *self = model;
    SpnTheoryPoint point = {.t = t};
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++) {
        const double value =
            gsl_spline_eval(self->splines[column], CLAMP(t, self->from, self->to), NULL);
        G_STRUCT_MEMBER(double, &point, columns[column].offset) =
            self->logarithmic[column] ? exp(value) : value;
    }
    point.overlap = CLAMP(point.overlap, 0, 1);
    point.q = CLAMP(point.q, 0, 1);
    point.eps_t = point.eps_t < 0 ? 0 : point.eps_t;
    return point;
}

SpnTheoryCurve spn_tabulated_curve(const SpnTabulated *tabulated)
{
    return (SpnTheoryCurve){point_at, tabulated};
}

GArray *spn_tabulated_trace(const SpnTabulated *tabulated)
{
    const SpnTheoryCurve curve = spn_tabulated_curve(tabulated);
    const SpnTrace trace = {tabulated->from, tabulated->to, 0.1, .top_overlap = INFINITY,
                            .dense = true};
    return spn_theory_curve_trace(&curve, &trace, NULL);
}
