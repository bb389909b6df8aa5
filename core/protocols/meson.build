core_sources += files(
  'walk.c',
)
