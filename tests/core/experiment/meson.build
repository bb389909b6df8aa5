samples_dep = declare_dependency(
  link_with: static_library('samples', 'samples.c', 'solved.c', dependencies: core_dep),
  dependencies: core_dep,
)

foreach name, suites : {'experiment': 'core', 'parameters': 'core', 'tables': 'core',
  'learners': 'physics', 'runner': ['core', 'threads']}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: samples_dep),
    suite: suites, kwargs: test_options)
endforeach
