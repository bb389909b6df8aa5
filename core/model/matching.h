/* The best one-to-one matching of student units to teacher units. */
#pragma once

/* Chooses for each column l of the count x count matrix `scores` its own row, row_of[l], so that
 * the sum of the chosen scores is largest. count <= SPN_MAX_SIMULATED_K. */
void spn_best_matching(const double *scores, int count, int *row_of);
