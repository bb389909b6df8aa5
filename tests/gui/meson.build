driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: application_dep),
  dependencies: application_dep,
)

test('lab', executable('test-lab', 'test_lab.c', dependencies: widgets_dep),
  suite: 'gui', kwargs: test_options)

# One at a time: they press real keys, and xvfb-run can give two the same display.
on_xvfb = find_program('on-xvfb')
gui_env = ['SPINODAL_CLI=' + spinodal_cli.full_path()]
gui_options = {'protocol': 'tap', 'timeout': 300, 'is_parallel': false, 'depends': spinodal_cli}

foreach name : ['controls', 'lecture', 'files']
  program = executable('test-window-' + name, 'test_' + name + '.c', dependencies: driver_dep)
  test('window-' + name, on_xvfb, args: program, env: gui_env, suite: 'gui', kwargs: gui_options)
endforeach

test('window-walk', on_xvfb,
  args: executable('test-window-walk', 'test_walk.c', dependencies: driver_dep),
  suite: ['gui', 'walk'], kwargs: gui_options)
