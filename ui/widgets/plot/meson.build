widgets_sources += files(
  '../explain/explain.c',
  '../explain/glossary.c',
  '../explain/screen_reader.c',
  'panel.c',
  'picture.c',
  'plot_area.c',
  'readout.c',
)
