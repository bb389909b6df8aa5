core_sources += files(
  'advice.c',
  'divergence.c',
  'equilibrium.c',
  'histogram.c',
  'hysteresis.c',
  'states.c',
  'statistics.c',
)
