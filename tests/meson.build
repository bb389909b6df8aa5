# Suites: 'core' also runs under AddressSanitizer and UBSan in CI, 'threads' under
# ThreadSanitizer, and 'gui' needs a display.
test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
})
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('core/base')
subdir('core/model')
subdir('core/sim')
subdir('core/theory')
subdir('core/experiment')
subdir('core/analysis')
subdir('core/io')
subdir('ui/plot')
subdir('ui/views')
subdir('app')
if get_option('gui')
  subdir('gui')
endif
subdir('bench')
