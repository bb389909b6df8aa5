core_sources += presets_resource
core_sources += files(
  'command_line.c',
  'csv.c',
  'file.c',
  'json_node.c',
  'presets.c',
  'session_read.c',
  'session_write.c',
)
