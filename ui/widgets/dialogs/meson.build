widgets_sources += files(
  'data_dialog.c',
  'dialogs.c',
  'export_dialog.c',
  'figure_settings.c',
  'manual.c',
  'scene_picker.c',
)
