lab_sources = files(
  'clock.c',
  'current.c',
  'desk.c',
  'hands_on.c',
  'history.c',
  'kept.c',
  'lab.c',
  'lessons.c',
  'playback.c',
  'rough.c',
  'settings.c',
  'state.c',
  'studies.c',
  'theorist.c',
  'transport.c',
  'worker.c',
)

lab_dep = declare_dependency(
  link_with: static_library('lab', lab_sources, dependencies: views_dep),
  dependencies: views_dep,
)
