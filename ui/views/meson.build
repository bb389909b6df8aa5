views_sources = files(
  'advice_words.c',
  'drawing.c',
  'histogram.c',
  'landscape.c',
  'learning_curve.c',
  'names.c',
  'passes.c',
  'phase.c',
  'run_legend.c',
  'run_marks.c',
  'status.c',
  'swept_axis.c',
  'theory_marks.c',
  'theory_notes.c',
  'trail.c',
  'units.c',
  'variance.c',
  'view.c',
  'words.c',
)

views_dep = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: [core_dep, plot_dep]),
  dependencies: [core_dep, plot_dep],
)
