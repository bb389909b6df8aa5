subdir('plot')
subdir('views')
if get_option('gui')
  subdir('widgets')
endif
