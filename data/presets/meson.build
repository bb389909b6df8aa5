presets_resource = gnome.compile_resources('presets-resource', 'presets.gresource.xml',
  c_name: 'spn_presets')
