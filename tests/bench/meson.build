# Speed is measured here and never in a test. `tests/bench/run` builds and runs the benchmark.
bench_dep = declare_dependency(sources: files('bench.c'), include_directories: root)

bench_reference = static_library('bench-reference', 'reference.c',
  c_args: '-fno-tree-vectorize', dependencies: core_dep)

executable('bench',
  'cancel.c',
  'kernels.c',
  'learners.c',
  'main.c',
  'scale.c',
  'short_runs.c',
  'sliders.c',
  'stuck.c',
  'threads.c',
  'theory.c',
  'thermalisation.c',
  'trial.c',
  link_with: [bench_reference, rig], dependencies: [bench_dep, plain_dep, samples_dep])

if get_option('gui')
  executable('bench-window', 'window.c', dependencies: [bench_dep, driver_dep])
endif
