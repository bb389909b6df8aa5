/* How many random labels per weight a spherical parity machine can memorise. */
#pragma once

/* The bound from one step of replica symmetry breaking (Barkai, Hansel and Kanter 1990). */
double spn_parity_capacity(int units);
