core_sources += presets_resource
core_sources += files(
  'command_line.c',
  'csv/cells.c',
  'csv/csv.c',
  'csv/measured.c',
  'csv/runs.c',
  'csv/theory.c',
  'file.c',
  'json_node.c',
  'presets.c',
  'session_read.c',
  'session_write.c',
)
