core_sources += files(
  'transition/critical.c',
  'transition/plan.c',
  'transition/thermodynamic_integration.c',
  'wang_landau.c',
)
