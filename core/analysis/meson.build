core_sources += files(
  'advice.c',
  'divergence.c',
  'doubts.c',
  'hysteresis.c',
  'lifetime.c',
  'measured_landscape.c',
  'states.c',
  'statistics.c',
  'verdict.c',
)
