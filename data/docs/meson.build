install_subdir(meson.current_source_dir(),
  install_dir: doc_dir, strip_directory: true,
  exclude_files: ['meson.build', 'manual.gresource.xml', 'gallery/redraw', 'gallery/record',
    'window.gif'])
