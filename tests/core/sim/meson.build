rig = static_library('test-rig', 'rig.c', dependencies: plain_dep)

foreach name, suite : {
  'chain': 'core',
  'flip_costs': 'core',
  'kernels': 'core',
  'move': 'core',
  'gibbs': 'physics',
  'langevin': 'physics',
  'least_action': 'physics',
  'rejection_free': 'physics',
  'wang_landau': 'physics',
}
  test(name, executable('test-' + name, 'test_' + name + '.c', link_with: rig, dependencies: plain_dep),
    suite: suite, kwargs: test_options)
endforeach
