core_sources += files(
  'error.c',
  'memory.c',
  'number.c',
  'parameter.c',
  'type_names.c',
  'type_numbers.c',
  'type_ranges.c',
)
