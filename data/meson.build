subdir('presets')
subdir('docs')
