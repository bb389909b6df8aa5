/* GSL's one-dimensional solvers, each as a single call. */
#pragma once

typedef double (*SpnFunction)(double x, void *data);

/* A root of `f` to within `tolerance`, or NAN if `f` has one sign at both ends. */
double spn_find_root(SpnFunction f, void *data, double low, double high, double tolerance);

/* Where `f` is least, given a point `inside` at which it is below both ends. */
double spn_find_minimum(SpnFunction f, void *data, double low, double inside, double high);
