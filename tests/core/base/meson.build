if on_linux
  test('memory-limits', executable('test-memory-limits', 'test_memory.c', dependencies: core_dep),
    suite: 'core', kwargs: test_options)
endif
