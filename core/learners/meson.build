core_sources += files(
  'least_action.c',
  'table.c',
  'metropolis/cooling.c',
  'metropolis/flip_costs.c',
  'metropolis/metropolis.c',
  'metropolis/rejection_free.c',
  'metropolis/stay.c',
)
