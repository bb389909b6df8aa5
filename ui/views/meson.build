views_sources = files(
)

views_dep = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: [core_dep, plot_dep]),
  dependencies: [core_dep, plot_dep],
)
