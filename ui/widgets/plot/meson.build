widgets_sources += files(
  'panel.c',
  'picture.c',
  'plot_area.c',
  'readout.c',
)
