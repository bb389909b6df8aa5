theory_support = declare_dependency(
  link_with: static_library('theory-support', 'support.c', dependencies: core_dep),
  dependencies: core_dep,
)

foreach name, suite : {
  'theory_reference': 'core',
}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: theory_support),
    suite: suite, kwargs: test_options)
endforeach
