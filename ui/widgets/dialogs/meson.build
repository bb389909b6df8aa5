widgets_sources += files(
  'data_dialog.c',
  'dialogs.c',
  'escape_key.c',
  'export_dialog.c',
  'figure_fields.c',
  'figure_lists.c',
  'figure_settings.c',
  'manual.c',
  'recent_files.c',
  'scene_picker.c',
)
