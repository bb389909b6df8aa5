views_sources += files(
  'network.c',
)
