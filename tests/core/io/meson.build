foreach name : ['csv', 'data_table', 'file', 'session_json']
  test(name, executable('test-' + name, 'test_' + name + '.c', dependencies: samples_dep),
    suite: 'core', kwargs: test_options)
endforeach
