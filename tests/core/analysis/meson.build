test('divergence', executable('test-divergence', 'test_divergence.c', dependencies: core_dep),
  suite: 'core', kwargs: test_options)

foreach name, suite : {'verdict': 'physics', 'advice': 'slow', 'measured': 'physics'}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: samples_dep),
    suite: suite, kwargs: test_options)
endforeach

test('replicas', executable('test-replicas', 'test_replicas.c', link_with: rig,
    dependencies: [samples_dep, plain_dep]),
  suite: 'physics', kwargs: test_options)
