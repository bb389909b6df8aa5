lab_sources = files(
  'access.c',
  'chosen.c',
  'clock.c',
  'current.c',
  'edits.c',
  'guess.c',
  'hands_on.c',
  'history.c',
  'kept.c',
  'lab.c',
  'lessons.c',
  'move_player.c',
  'playback.c',
  'playback_controls.c',
  'settings.c',
  'side_effects.c',
  'state.c',
  'steady_range.c',
  'theory_workers.c',
  'vary.c',
  'worker.c',
)

lab_dep = declare_dependency(
  link_with: static_library('lab', lab_sources, dependencies: views_dep),
  dependencies: views_dep,
)
