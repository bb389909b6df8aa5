widgets_sources = files(
  'alpha_bar.c',
  'controls.c',
  'curve_list.c',
  'data_dialog.c',
  'desktop.c',
  'dialogs.c',
  'entry.c',
  'export_dialog.c',
  'field.c',
  'flag_actions.c',
  'handles.c',
  'lesson_bar.c',
  'lesson_editor.c',
  'manual.c',
  'markdown.c',
  'menus.c',
  'panel.c',
  'picture.c',
  'plot_area.c',
  'question.c',
  'readout.c',
  'recovery.c',
  'scene_picker.c',
  'shortcuts.c',
  'slider.c',
  'stage.c',
  'stops.c',
  'transfer.c',
  'window.c',
  'window_actions.c',
  'window_assembly.c',
  'window_files.c',
  'window_size.c',
)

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
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# Linked whole, as nothing refers to the resources by name.
widgets_dep = declare_dependency(
  link_whole: static_library('widgets', widgets_sources, widgets_resources,
    dependencies: [document_dep, lab_dep, gtk_dep]),
  dependencies: [document_dep, lab_dep, gtk_dep],
)
