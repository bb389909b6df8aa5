test('divergence', executable('test-divergence', 'test_divergence.c', dependencies: core_dep),
  suite: 'core', kwargs: test_options)
