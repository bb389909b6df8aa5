# The command line that both programs share.
launch_dep = declare_dependency(
  link_with: static_library('launch',
    files('arguments.c', 'console.c', 'help.c', 'launch.c', 'outside_data.c', 'request.c', 'usage.c',
      'variants.c'),
    dependencies: document_dep,
  ),
  dependencies: document_dep,
)

subdir('cli')
subdir('manual')
spinodal_cli = executable('spinodal-cli', 'cli/main.c', dependencies: commands_dep, install: true)

if get_option('gui')
  application_dep = declare_dependency(
    link_with: static_library('application', 'application.c',
      dependencies: [launch_dep, widgets_dep]),
    dependencies: [launch_dep, widgets_dep],
  )
  spinodal = executable('spinodal', 'main.c', dependencies: application_dep, install: true)
endif
