core_sources += files(
  'advice.c',
  'critical.c',
  'divergence.c',
  'histogram.c',
  'hysteresis.c',
  'integration.c',
  'lifetime.c',
  'measurement_plan.c',
  'relief.c',
  'states.c',
  'statistics.c',
  'verdict.c',
)
