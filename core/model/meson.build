core_sources += files(
  'generalisation.c',
  'machine.c',
  'matching.c',
  'overlaps.c',
  'random.c',
  'teacher.c',
  'weights.c',
)
