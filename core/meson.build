core_sources = []
core_parts = [] # libraries that need compiler flags of their own

subdir('base')
subdir('model')
subdir('sim')
subdir('learners')
subdir('theory')
subdir('protocols')
subdir('experiment')
subdir('session')
subdir('analysis')
subdir('io')

core_uses = [m_dep, gio_dep, gsl_dep, json_dep, csv_dep, dependency('threads')]
core_dep = declare_dependency(
  link_with: static_library('core', core_sources,
    include_directories: root, dependencies: core_uses, link_whole: core_parts),
  include_directories: root,
  dependencies: core_uses,
)
