foreach name, suite : {'equilibrium': 'physics', 'advice': 'physics'}
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: samples_dep),
    suite: suite, kwargs: test_options)
endforeach
