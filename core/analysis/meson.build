core_sources += files(
  'advice.c',
  'critical.c',
  'divergence.c',
  'histogram.c',
  'hysteresis.c',
  'integration.c',
  'lifetime.c',
  'measured_landscape.c',
  'measurement_plan.c',
  'states.c',
  'statistics.c',
  'verdict.c',
)
