if get_option('examples').disabled()
  subdir_done()
endif

subdir('figure')
subdir('sim')
subdir('net')

if lope_json_dep.found()
  test('two-players', executable('lope-two-players', 'two_players.c', dependencies: lope_json_dep),
    args: meson.current_build_dir() / 'two-players-profile.json')
endif
