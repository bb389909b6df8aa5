core_sources += files(
  'corrections.c',
  'curve.c',
  'display.c',
  'jobs.c',
  'lesson.c',
  'merge.c',
  'points.c',
  'session.c',
  'solution_cache.c',
)
