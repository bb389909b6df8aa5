lab_sources = files(
  'desk.c',
  'hands_on.c',
  'history.c',
  'jobs.c',
  'lab.c',
  'lab_clock.c',
  'lab_edit.c',
  'playback.c',
  'snap.c',
  'theorist.c',
  'worker.c',
)

lab_dep = declare_dependency(
  link_with: static_library('lab', lab_sources, dependencies: views_dep),
  dependencies: views_dep,
)
