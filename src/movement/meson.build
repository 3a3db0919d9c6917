lope_sources += files(
  'base.c', 'change_bytes.c', 'changes.c', 'character.c', 'commands.c', 'crowd.c', 'debug_lines.c',
  'drawing.c', 'events.c', 'extensions.c', 'falling.c', 'floating.c', 'floor.c', 'flying.c', 'forces.c',
  'free_place.c', 'getters.c', 'hooks.c', 'jump.c', 'meetings.c', 'mode_calls.c', 'modes.c', 'mover.c',
  'names.c', 'nav_walking.c', 'others.c', 'predict.c', 'puppet.c', 'push_out.c', 'pushing.c', 'registry.c',
  'rest.c', 'restore.c', 'root_motion.c', 'rotation.c', 'setters.c', 'setting_changes.c', 'settings.c',
  'slide.c', 'snapshot.c', 'source_motion.c', 'sources.c', 'spring_arm.c', 'stance.c', 'step_up.c',
  'swimming.c', 'tick.c', 'triggers.c', 'tuning.c', 'velocity.c', 'walking.c', 'world.c')
