document_sources = files(
  'animation.c',
  'document.c',
  'handout.c',
  'overwrite.c',
  'page.c',
  'recovery_folder.c',
)

document_sources += gnome.compile_resources('handout-resource', 'handout.gresource.xml',
  c_name: 'spn_handout')

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, dependencies: views_dep),
  dependencies: views_dep,
)
