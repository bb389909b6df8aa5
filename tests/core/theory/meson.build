theory_support = declare_dependency(
  link_with: static_library('theory-support', 'support.c', dependencies: core_dep),
  dependencies: core_dep,
)

foreach name, suite : {
  'theory_definitions': 'physics',
  'theory_gardner': 'physics',
  'theory_glass': 'physics',
  'theory_landscape': 'physics',
  'theory_limits': 'core',
  'theory_reference': 'core',
  'theory_simulation': 'physics',
  'theory_sweep': 'physics',
  'theory_table': 'core',
  'theory_threads': 'threads',
  'theory_validity': 'physics',
}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: theory_support),
    suite: suite, kwargs: test_options)
endforeach
