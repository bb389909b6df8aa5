test('divergence', executable('test-divergence', 'test_divergence.c', dependencies: core_dep),
  suite: 'core', kwargs: test_options)

foreach name, suite : {'verdict': 'physics', 'advice': 'slow', 'measured': 'physics'}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: samples_dep),
    suite: suite, kwargs: test_options)
endforeach
