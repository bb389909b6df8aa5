document_sources = files(
  'document.c',
)

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, dependencies: views_dep),
  dependencies: views_dep,
)
