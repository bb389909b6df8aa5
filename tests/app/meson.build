# A locale with a decimal comma, found through LOCPATH. Its source is in Debian's `locales`.
locale_dir = meson.current_build_dir()
german_locale = custom_target(output: 'de_DE', build_by_default: false,
  command: ['sh', '-c', 'localedef -i de_DE -f ISO-8859-1 ./"$0"', '@OUTPUT@'])

shell_args = [
  '-DSPN_PROGRAM_DIR="@0@"'.format(meson.project_build_root() / 'app'),
  '-DSPN_LOCALE_DIR="@0@"'.format(locale_dir),
]
shell_dep = declare_dependency(
  link_with: static_library('shell', 'shell.c', c_args: shell_args, dependencies: core_dep),
  compile_args: shell_args,
  dependencies: [manual_dep, samples_dep],
)

foreach name : ['commands', 'figures', 'launch', 'layers', 'learner_theories', 'lessons',
  'lost_work', 'manual', 'overwrite', 'saved_work']
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: shell_dep),
    depends: [spinodal_cli, german_locale], suite: 'app', kwargs: test_options)
endforeach

if get_option('gui')
  test('desktop', executable('test-desktop', 'test_desktop.c', dependencies: shell_dep),
    depends: spinodal_cli, suite: 'app', kwargs: test_options)
  test('no-circles', find_program('no-circles'), args: meson.project_build_root(),
    depends: [spinodal, spinodal_cli, make_manual], suite: 'app')
endif
