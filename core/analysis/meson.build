core_sources += files(
  'advice.c',
  'equilibrium.c',
  'hysteresis.c',
  'states.c',
)
