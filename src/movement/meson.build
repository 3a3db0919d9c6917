lope_sources += files(
  'state/bodies.c', 'state/crowd.c', 'state/drawn.c', 'state/events.c', 'state/getters.c', 'state/grids.c',
  'state/lookup.c',
  'state/mover.c', 'state/names.c', 'state/setting_changes.c', 'state/settings.c', 'state/sharing.c',
  'state/tuning.c',

  'rules/carry.c', 'rules/crush.c', 'rules/drop.c',
  'rules/floor.c', 'rules/footing.c', 'rules/forces.c', 'rules/frame.c',
  'rules/free_move.c', 'rules/jump.c', 'rules/others.c', 'rules/passing.c', 'rules/push_out.c',
  'rules/pushing.c', 'rules/room.c', 'rules/root_motion.c', 'rules/rotation.c', 'rules/slide.c',
  'rules/source_motion.c', 'rules/sources.c', 'rules/stance.c', 'rules/step_up.c', 'rules/sweep.c',
  'rules/transition.c', 'rules/triggers.c', 'rules/velocity.c', 'rules/warp.c',
  'rules/water.c', 'rules/yielding.c',

  'modes/custom.c', 'modes/custom_calls.c', 'modes/falling.c', 'modes/floating.c', 'modes/flying.c',
  'modes/nav_walking.c', 'modes/swimming.c', 'modes/table.c', 'modes/walking.c',

  'world/arrays.c',
  'world/commands.c', 'world/extensions.c', 'world/free_place.c', 'world/hooks.c', 'world/lending.c',
  'world/lifetime.c',
  'world/meetings.c', 'world/mode_change.c', 'world/placing.c', 'world/registry.c', 'world/rest.c',
  'world/tick.c', 'world/world.c',

  'saving/change_bytes.c', 'saving/changes.c', 'saving/puppet.c', 'saving/restore.c', 'saving/setters.c',
  'saving/snapshot.c', 'saving/world_bytes.c', 'saving/world_restore.c',

  'views/character_queries.c', 'views/debug_lines.c', 'views/drawing.c', 'views/ghost.c',
  'views/predict.c', 'views/spring_arm.c')
