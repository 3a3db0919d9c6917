# Each program fails if a figure differs from its guide's.
foreach guide : ['game_loop', 'tuning', 'platforms', 'root_motion', 'custom_modes', 'crowds', 'traversal']
  test('guide-' + guide, executable('guide-' + guide, guide + '.c', 'yard.c', dependencies: [lope_dep, libm]))
endforeach
