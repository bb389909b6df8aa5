core_sources += files(
  'wang_landau.c',
)
