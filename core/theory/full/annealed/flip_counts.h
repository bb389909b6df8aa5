/* The sum over the K binary weights W that leave one input of a fully connected student, averaged
 * over the teacher's V. It needs only how many weights are flipped up and how many down. */
#pragma once

/* The cost grows as K^1.5, so larger committees take the sum as Gaussian instead. */
enum { SPN_MAX_COUNTED_K = 255 };

/* With s_W and s_V the sums over the units, and every exponent counted from W = V. */
typedef struct {
    double log_z;
    double flips;       /* the number of units with W != V */
    double rho_deficit; /* 1 - rho = (s_V - s_W) s_V / K */
    double distance2;   /* (s_V - s_W)^2 / K */
} SpnFlipAverages;

typedef struct SpnFlipCounts SpnFlipCounts;

/* K must be odd, and at most SPN_MAX_COUNTED_K. */
SpnFlipCounts *spn_flip_counts_new(int units);
void spn_flip_counts_free(SpnFlipCounts *counts);

/* Gives each flip the factor exp(-2 delta_hat). Must come before averaging. */
void spn_flip_counts_set_delta_hat(SpnFlipCounts *counts, double delta_hat);

/* Averages with the further factor exp((align s_W s_V + grow s_W^2)/K). */
SpnFlipAverages spn_flip_counts_average(const SpnFlipCounts *counts, double rho_hat, double c_hat);
