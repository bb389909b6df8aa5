manual_dep = declare_dependency(
  link_with: static_library('manual', 'man_page.c', 'markdown.c',
    c_args: '-DSPN_DOC_DIR="@0@"'.format(doc_dir), dependencies: commands_dep),
  dependencies: commands_dep,
)
make_manual = executable('make-manual', 'main.c', dependencies: manual_dep)

foreach program : get_option('gui') ? ['spinodal', 'spinodal-cli'] : ['spinodal-cli']
  custom_target(output: program + '.1', command: [make_manual, program], capture: true,
    install: true, install_dir: get_option('mandir') / 'man1')
endforeach

run_target('update-manual',
  command: [make_manual, meson.project_source_root() / 'data/docs/command-line.md'])
