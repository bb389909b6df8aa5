subdir('plot')
subdir('views')
subdir('document')
if get_option('gui')
  subdir('lab')
  subdir('widgets')
endif
