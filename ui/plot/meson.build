plot_sources = files(
  'axes.c',
  'canvas.c',
  'caption.c',
  'draw.c',
  'export.c',
  'figure.c',
  'frame.c',
  'geometry.c',
  'labels.c',
  'layout.c',
  'legend.c',
  'marker.c',
  'marks.c',
  'metadata.c',
  'path.c',
  'pixels.c',
  'range.c',
  'space.c',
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
