core_sources += files(
  'advice.c',
  'critical.c',
  'divergence.c',
  'histogram.c',
  'hysteresis.c',
  'lifetime.c',
  'relief.c',
  'states.c',
  'statistics.c',
  'verdict.c',
)
