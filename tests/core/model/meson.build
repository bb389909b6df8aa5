plain_dep = declare_dependency(
  link_with: static_library('test-plain', 'plain.c', dependencies: core_dep),
  dependencies: core_dep,
)

test('model', executable('test-model', 'test_model.c', dependencies: plain_dep),
  suite: 'core', kwargs: test_options)
