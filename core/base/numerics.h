/* One-dimensional solvers, each as a single call, and one special function. */
#pragma once

typedef double (*SpnFunction)(double x, void *data);

/* A root of `f` to within `tolerance`, or NAN if `f` has one sign at both ends. */
double spn_find_root(SpnFunction f, void *data, double low, double high, double tolerance);

/* Where `f` is least, given a point `inside` at which it is below both ends. */
double spn_find_minimum(SpnFunction f, void *data, double low, double inside, double high);

/* The largest x = f(x) in [0, top] that secants from `top` meet, given f(0) >= 0; NAN if
 * f(top) >= top. The last call of `f` is at the result. Where `f` is nearly straight this takes
 * half the calls of spn_find_root. */
double spn_find_fixed_point(SpnFunction f, void *data, double top, double tolerance);

/* -p ln p - (1 - p) ln(1 - p), for 0 <= p < 1. */
double spn_binary_entropy(double p);
