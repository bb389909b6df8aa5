plot_samples = static_library('plot-samples', 'samples.c', dependencies: plot_dep)

foreach name : ['ticks', 'layout', 'drawing', 'export']
  test('plot-' + name,
    executable('test-plot-' + name, 'test_' + name + '.c',
      link_with: plot_samples, dependencies: [plot_dep, gio_dep]),
    suite: 'ui', kwargs: test_options)
endforeach
