driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: [application_dep, samples_dep]),
  dependencies: [application_dep, samples_dep],
)

# These need no display.
foreach name : ['lab', 'settings']
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: [widgets_dep, samples_dep]),
    suite: 'gui', kwargs: test_options)
endforeach

# These come last, since the window's workers would yield the processors to any other test.
on_xvfb = find_program('on-xvfb')
gui_env = ['SPINODAL_CLI=' + spinodal_cli.full_path(),
  'LESSON=' + meson.current_source_dir() / '../app/lesson-version-1.json']
gui_options = {'protocol': 'tap', 'timeout': 300, 'priority': -1}

window_tests = {}
foreach name : ['controls', 'control_texts', 'lecture', 'lessons', 'guidance', 'files', 'outside_data', 'explanations', 'walk']
  window_tests += {name: executable('test-window-' + name, 'test_' + name + '.c',
    dependencies: driver_dep)}
endforeach

foreach name : ['controls', 'control_texts', 'lecture', 'lessons', 'guidance', 'files', 'outside_data', 'explanations']
  test('window-' + name, on_xvfb, args: window_tests[name], env: gui_env,
    suite: name == 'guidance' ? ['gui', 'slow'] : 'gui', depends: spinodal_cli, kwargs: gui_options)
endforeach

test('window-screen-reader', on_xvfb,
  args: [find_program('with-at-spi').full_path(),
    executable('test-window-screen-reader', 'test_screen_reader.c', 'at_spi.c',
      dependencies: driver_dep)],
  env: gui_env, suite: 'gui', kwargs: gui_options)

test('window-doubled-and-german', on_xvfb,
  args: [window_tests['files'], '-p', '/files/export-is-that-of-the-cli'],
  env: gui_env + ['GDK_SCALE=2', 'LOCPATH=' + locale_dir, 'LC_ALL=de_DE'], suite: 'gui',
  depends: [spinodal_cli, german_locale], kwargs: gui_options)

# GTK's file chooser, Mesa and Fontconfig leak, with stacks too short to suppress by name. The
# driver checks instead that closing the window frees the lab.
test('window-walk', on_xvfb, args: window_tests['walk'],
  env: ['ASAN_OPTIONS=detect_leaks=0', 'G_SLICE=always-malloc'], suite: ['gui', 'walk'],
  kwargs: gui_options)
