commands_dep = declare_dependency(
  link_with: static_library('commands',
    files(
      'checkpoint.c',
      'command.c',
      'merge.c',
      'output.c',
      'plot.c',
      'presets.c',
      'remarks.c',
      'run.c',
      'signals.c',
      'simulate.c',
          'transitions.c',
    ),
    dependencies: launch_dep,
  ),
  dependencies: launch_dep,
)
