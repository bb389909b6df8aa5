core_sources += presets_resource
core_sources += files(
  'command_line.c',
  'csv.c',
  'file.c',
  'json_node.c',
  'json_syntax.c',
  'presets.c',
  'session_keys.c',
  'session_read.c',
  'session_write.c',
)
