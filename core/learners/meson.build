core_sources += files(
  'amp/amp.c',
  'amp/belief.c',
  'amp/signs.c',
  'hebb.c',
  'least_action.c',
  'metropolis/flip_costs.c',
  'metropolis/langevin.c',
  'metropolis/metropolis.c',
  'metropolis/rejection_free.c',
  'metropolis/thermalisation.c',
  'metropolis/training.c',
  'table.c',
)
