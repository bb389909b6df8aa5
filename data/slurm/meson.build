install_data('spinodal-array.sh',
  install_dir: get_option('datadir') / 'spinodal', install_mode: 'rwxr-xr-x')
