widgets_sources += files(
  '../explain/explain.c',
  '../explain/glossary.c',
  '../explain/screen_reader.c',
  'description.c',
  'halo.c',
  'panel.c',
  'parts.c',
  'picture.c',
  'plot_area.c',
  'readout.c',
)
