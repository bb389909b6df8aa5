# The tests read our PNG with a library other than the one that wrote it.
pixbuf_dep = dependency('gdk-pixbuf-2.0', include_type: 'system', required: false, disabler: true)
plot_samples = static_library('plot-samples', 'samples.c', dependencies: plot_dep)

foreach name : ['ticks', 'layout', 'drawing', 'export']
  test('plot-' + name,
    executable('test-plot-' + name, 'test_' + name + '.c',
      link_with: plot_samples, dependencies: [plot_dep, gio_dep, pixbuf_dep]),
    suite: 'ui', kwargs: test_options)
endforeach
