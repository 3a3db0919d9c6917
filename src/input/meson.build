lope_sources += files(
  'assets.c', 'capture.c', 'catalogue.c', 'chords.c', 'combos.c', 'conflicts.c', 'contexts.c', 'copier.c',
  'edit_assets.c', 'evaluate.c', 'explain.c', 'injection.c', 'input.c', 'key_table.c', 'keys.c',
  'link_modifiers.c', 'link_rules.c', 'link_triggers.c', 'listeners.c', 'lookup.c', 'mapping_walk.c',
  'modifiers.c', 'names.c', 'order.c', 'patches.c', 'pause.c', 'profiles.c', 'rebuild.c', 'remap.c', 'reserve.c',
  'slots.c', 'smoothing.c', 'status.c', 'stored_profile.c', 'tick.c', 'triggers.c',
)
