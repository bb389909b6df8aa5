subdir('plot')
subdir('views')
subdir('document')
subdir('lab')
if get_option('gui')
  subdir('widgets')
endif
