lope_sources += files(
  # Steering
  'actions.c', 'definition.c', 'gaits.c', 'layer.c', 'mantle.c', 'ragdoll.c', 'rotation.c',
  'shared_definition.c', 'steering.c', 'wishes.c',
  # Outputs
  'action_values.c', 'aiming_values.c', 'air_values.c', 'feet.c', 'frame.c', 'grounded_values.c', 'names.c',
  'outputs.c', 'stop_values.c',
  # Tools
  'blend_profiles.c', 'clip_analysis.c', 'slots.c', 'state_weights.c', 'sync_groups.c')
