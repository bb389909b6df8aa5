core_sources += files(
  'least_action/least_action.c',
  'metropolis/cooling.c',
  'metropolis/flip_costs.c',
  'metropolis/metropolis.c',
  'metropolis/rejection_free.c',
)
