views_sources += files(
  'diagram.c',
  'move_picture.c',
  'moves.c',
  'network.c',
)
