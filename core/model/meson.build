core_sources += files(
  'generalisation.c',
  'machine.c',
  'matching.c',
  'overlaps.c',
  'random.c',
  'task.c',
  'teacher.c',
  'vote.c',
  'weights.c',
)
