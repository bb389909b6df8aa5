plot_sources = files()

plot_uses = [m_dep, pango_dep, pixbuf_dep]
plot_dep = declare_dependency(
  link_with: static_library('plot', plot_sources,
    include_directories: root, dependencies: plot_uses),
  include_directories: root,
  dependencies: plot_uses,
)
