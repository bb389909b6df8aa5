plot_sources = files(
  'canvas.c',
  'figure.c',
  'frame.c',
  'geometry.c',
  'marker.c',
  'marks.c',
  'path.c',
  'range.c',
  'style.c',
  'text.c',
  'ticks.c',
)

plot_uses = [m_dep, pango_dep, pixbuf_dep]
plot_dep = declare_dependency(
  link_with: static_library('plot', plot_sources,
    include_directories: root, dependencies: plot_uses),
  include_directories: root,
  dependencies: plot_uses,
)
