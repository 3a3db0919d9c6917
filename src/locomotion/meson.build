lope_sources += files(
  'definition.c', 'layer.c', 'names.c',

  'tick/actions.c', 'tick/announcing.c', 'tick/gaits.c', 'tick/mantle.c', 'tick/orders.c', 'tick/ragdoll.c', 'tick/rotation.c',
  'tick/steering.c', 'tick/wishes.c',

  'outputs/action_values.c', 'outputs/aiming_values.c', 'outputs/air_values.c', 'outputs/feet.c',
  'outputs/frame.c', 'outputs/grounded_values.c', 'outputs/outputs.c', 'outputs/soles.c', 'outputs/stop_values.c',

  'tools/blend_profiles.c', 'tools/clip_analysis.c', 'tools/contacts.c', 'tools/limbs.c',
  'tools/slots.c', 'tools/state_weights.c',
  'tools/sync_groups.c')
