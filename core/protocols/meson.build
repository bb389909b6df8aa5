core_sources += files(
  'escape.c',
  'protocol.c',
  'transition/critical.c',
  'transition/plan.c',
  'transition/thermodynamic_integration.c',
  'wang_landau.c',
)
