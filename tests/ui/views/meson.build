scene_dep = declare_dependency(
  link_with: static_library('scene', 'scene.c', dependencies: [document_dep, samples_dep]),
  dependencies: [document_dep, samples_dep],
)

foreach name : ['animation', 'any_session', 'arriving_results', 'combinations', 'for_readers', 'learning_curve',
  'linked_views', 'patches', 'status', 'theory_lines']
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: scene_dep),
    suite: 'ui', kwargs: test_options)
endforeach

test('preset_effects', executable('test-preset_effects', 'test_preset_effects.c', dependencies: scene_dep),
  suite: 'slow', kwargs: test_options)
