commands_dep = declare_dependency(
  link_with: static_library('commands',
    files(
      'command.c',
      'merge.c',
      'output.c',
      'plot.c',
      'presets.c',
      'progress.c',
      'remarks.c',
      'run.c',
      'signals.c',
      'theory.c',
      'transitions.c',
    ),
    dependencies: launch_dep,
  ),
  dependencies: launch_dep,
)
