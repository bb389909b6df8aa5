on_linux = host_machine.system() == 'linux' and not get_option('posix')
core_sources += files(on_linux ? 'system_linux.c' : 'system_posix.c')
core_sources += files(
  'error.c',
  'number.c',
  'numerics.c',
  'parameter.c',
  'type_colours.c',
  'type_names.c',
  'type_numbers.c',
  'type_ranges.c',
)
