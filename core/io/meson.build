core_sources += presets_resource
core_sources += files(
  'command_line.c',
  'csv/cells.c',
  'csv/cells_read.c',
  'csv/csv.c',
  'csv/data.c',
  'csv/measured.c',
  'csv/runs.c',
  'csv/theory.c',
  'file.c',
  'json_node.c',
  'json_parse.c',
  'lesson_json.c',
  'presets.c',
  'runs_read.c',
  'session_read.c',
  'session_write.c',
)
