widgets_sources += files(
  'draft_edits.c',
  'editor_actions.c',
  'editor_display.c',
  'lesson_bar.c',
  'lesson_editor.c',
  'step_form.c',
  'step_list.c',
  'thumbnails.c',
)
