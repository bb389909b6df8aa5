widgets_sources = files(
  'controls/alpha_bar.c',
  'controls/choices.c',
  'controls/controls.c',
  'controls/curve_list.c',
  'controls/entry.c',
  'controls/field.c',
  'controls/handles.c',
  'controls/panels.c',
  'controls/range.c',
  'controls/slider.c',
  'controls/stops.c',
  'controls/terms.c',
  'controls/wiring.c',
  'window/clicker.c',
  'window/desktop.c',
  'window/lesson_file.c',
  'window/lesson_offer.c',
  'window/plot_menus.c',
  'window/plot_pane.c',
  'window/recovery.c',
  'window/shortcuts.c',
  'window/slide_type.c',
  'window/transfer.c',
  'window/window.c',
  'window/window_actions.c',
  'window/window_assembly.c',
  'window/window_files.c',
)
subdir('dialogs')
subdir('lesson')
subdir('plot')

widgets_resources = [
  gnome.compile_resources('widgets-resource', 'widgets.gresource.xml', c_name: 'spn_widgets',
    source_dir: meson.project_source_root() / 'data'),
  gnome.compile_resources('manual-resource', '../../data/docs/manual.gresource.xml',
    c_name: 'spn_manual', source_dir: meson.project_source_root() / 'data/docs'),
]

gtk_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    dependency('md4c', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
)

# Linked whole, as nothing refers to the resources by name.
widgets_dep = declare_dependency(
  link_whole: static_library('widgets', widgets_sources, widgets_resources,
    dependencies: [document_dep, lab_dep, gtk_dep]),
  dependencies: [document_dep, lab_dep, gtk_dep],
)
