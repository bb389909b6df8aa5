widgets_sources += files(
  'lesson_bar.c',
  'lesson_editor.c',
)
