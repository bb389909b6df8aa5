# SPDX-License-Identifier: GPL-3.0-or-later
project('spinodal', 'c',
  version: '1.2',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 0.63',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

app_id = 'org.spinodal.Spinodal'
cc = meson.get_compiler('c')
gnome = import('gnome')
root = include_directories('.')
doc_dir = get_option('prefix') / get_option('datadir') / 'doc' / 'spinodal'

add_project_arguments(
  cc.get_supported_arguments(
    # Fused multiply-adds would make the numbers depend on the instruction set.
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wcast-qual',
    '-Wfloat-conversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  '-DSPN_VERSION="@0@"'.format(meson.project_version()),
  '-DSPN_APP_ID="@0@"'.format(app_id),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_' + (get_option('gui') ? '2_74' : '2_68'),
  language: 'c',
)

# As system headers, the libraries are exempt from our warnings.
m_dep = cc.find_library('m')
gio_dep = dependency('gio-2.0', version: '>= 2.68', include_type: 'system')
gsl_dep = dependency('gsl', include_type: 'system')
json_dep = dependency('jansson', include_type: 'system')
pango_dep = dependency('pangocairo', version: '>= 1.48', include_type: 'system')
image_deps = [
  dependency('libpng', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
]
csv_dep = cc.find_library('csv', has_headers: 'csv.h')
cc.has_header('Random123/philox.h', required: true)

subdir('data')
subdir('core')
subdir('ui')
subdir('app')
if get_option('tests')
  subdir('tests')
endif
