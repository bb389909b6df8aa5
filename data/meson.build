subdir('presets')
subdir('docs')
subdir('slurm')

if get_option('gui')
  desktop_updater = find_program('update-desktop-database', required: false)
  desktop_entry = files(app_id + '.desktop')
  metainfo = files(app_id + '.metainfo.xml')
  install_data(desktop_entry, install_dir: get_option('datadir') / 'applications')
  install_data(metainfo, install_dir: get_option('datadir') / 'metainfo')
  install_data('icons' / app_id + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps')
  install_data(app_id + '.xml', install_dir: get_option('datadir') / 'mime' / 'packages')
  gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: desktop_updater.found())
  if meson.version().version_compare('>= 0.64')
    gnome.post_install(update_mime_database: true)
  endif

  desktop_validator = find_program('desktop-file-validate', required: false, disabler: true)
  appstream = find_program('appstreamcli', required: false, disabler: true)
  test('desktop-entry', desktop_validator, args: desktop_entry, suite: 'app')
  # The project has no home page, which AppStream 1 would count against it.
  homeless = appstream.version().version_compare('>= 1') \
    ? ['--override', 'url-homepage-missing=info'] : []
  test('metainfo', appstream, args: ['validate', '--no-net', homeless, metainfo], suite: 'app')
endif
