/* The energetic term G_E of the replica free energy, for the parity machine of K units and so for
 * the perceptron (Hansel, Mato and Meunier 1992, extended to any K and T). It is the quenched
 * average of the logarithm of the Boltzmann factor of one example.
 *
 * Given an example, unit k has a Gaussian mean field x_k of variance q/(1 - q). Its mean output is
 * m_k = erf(x_k/sqrt 2) in the student, and t_k = erf(g x_k/sqrt 2) in the teacher, where
 * g = R sqrt((1 - q)/(q (q - R^2))). With label noise p, lambda = 1 - 2p and th = tanh(beta/2),
 *
 *     G_E = ln((1 + exp(-beta))/2) + < (1 + lambda prod_k t_k) ln(1 + th prod_k m_k) >.
 *
 * Expanding the logarithm turns this K-fold integral into a series of single ones:
 *
 *     G_E = ln((1 + exp(-beta))/2) + sum over odd n of th^n (lambda A_n^K/n - th B_n^K/(n + 1)),
 *     A_n = <t m^n>,    B_n = <m^(n+1)>. */
#pragma once

#include "core/theory/theories/generalisation.h"

enum { SPN_SERIES_NODES = 77, SPN_SERIES_TERMS = 45 };

/* What depends on the temperature and the noise alone. */
typedef struct {
    double temperature, noise;
    double boltzmann;      /* exp(-beta) */
    double tanh_half_beta; /* th */
    struct {
        double x, weight, erf, density;
        int terms; /* how many powers are not negligible */
    } nodes[SPN_SERIES_NODES];
    struct {
        double order;  /* n: odd, or any real number where an integral stands for the sum */
        double weight; /* th^n times the weight of the quadrature */
    } terms[SPN_SERIES_TERMS];
    double powers[SPN_SERIES_NODES][SPN_SERIES_TERMS]; /* m^(n - 1) */
    double inner_weight; /* the quadrature weight between x = 0 and the first node */
} SpnEnergeticSeries;

typedef struct {
    double value; /* G_E */
    double by_r;  /* dG_E/dR */
    double by_q;  /* -2 dG_E/dq */
    double eps_t; /* -dG_E/d beta */
} SpnEnergeticTerm;

void spn_energetic_series_init(SpnEnergeticSeries *series, double temperature, double noise);

SpnEnergeticTerm spn_energetic_series_evaluate(const SpnEnergeticSeries *series, int units,
                                               SpnOverlap r, SpnOverlap q);

/* W of the de Almeida-Thouless condition: < sum over units k, l of (d^2 ln z/dh_k dh_l)^2 >, where
 * z is the mean Boltzmann factor of an example, and h_k the mean local field of unit k. */
double spn_energetic_series_replicon(const SpnEnergeticSeries *series, int units, SpnOverlap r,
                                     SpnOverlap q);

/* The term at R = q = 0, where the student guesses. */
SpnEnergeticTerm spn_energetic_series_at_origin(const SpnEnergeticSeries *series);
