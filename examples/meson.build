# The tests ask for this even where the examples are turned off.
sim_dep = dependency('', required: false)
navigation_dep = sim_dep

if get_option('examples').disabled()
  subdir_done()
endif

subdir('figure')
subdir('guides')
minimal = executable('minimal', 'minimal.c', dependencies: lope_dep)

subdir('sim')
subdir('crowd')
subdir('net')
subdir('playground')

test('rollback-example', executable('lope-rollback', 'rollback.c', dependencies: lope_dep))

if lope_json_dep.found()
  test('two-players', executable('lope-two-players', 'two_players.c', dependencies: lope_json_dep),
    args: meson.current_build_dir() / 'two-players-profile.json')
endif

test('own-collision', executable('lope-own-collision', 'own_collision.c', dependencies: lope_dep))
if lope_bullet_dep.found()
  test('in-bullet', executable('lope-in-bullet', 'in_bullet.cpp', dependencies: [lope_bullet_dep, bullet_dep]))
endif
