core_sources += files(
  'blocks.c',
  'chain.c',
  'example_rows.c',
  'examples.c',
  'kernels/kernel.c',
  'meter.c',
  'move.c',
  'network.c',
  'probe.c',
  'quantities.c',
  'snapshot.c',
  'student.c',
)

kernel_sources = files(
  'kernels/columns.c',
  'kernels/draw.c',
  'kernels/fields.c',
  'kernels/moves.c',
  'kernels/perceptron_steps.c',
  'kernels/products.c',
  'kernels/soft_walls.c',
  'kernels/variant.c',
)
kernel_variants = {'portable': [], 'wide': ['-DSPN_WIDE', '-O1', '-Wno-psabi']}
if host_machine.cpu_family() == 'x86_64'
  kernel_variants += {
    'avx2': ['-mavx2', '-mpopcnt'],
    'vpopcnt': ['-DSPN_WIDE', '-mavx512bw', '-mavx512vl', '-mavx512vpopcntdq', '-mpopcnt'],
  }
endif
foreach name, flags : kernel_variants
  core_parts += static_library('kernel-' + name, kernel_sources,
    c_args: flags + ['-DSPN_VARIANT=' + name], include_directories: root, dependencies: gio_dep)
endforeach
