# First, since it needs no cmocka, and cross builds have none.
subdir('golden')
subdir('bindings')

cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

subdir('support')

# Each folder adds its programs: {'name': ..., 'sources': files(...), 'dependencies': [...]}.
test_programs = []
subdir('core')
subdir('input')
subdir('pawn')
subdir('player')
subdir('json')
subdir('sdl')
subdir('collision')
subdir('scene')
subdir('movement')
subdir('physics')
subdir('locomotion')
subdir('steering')
subdir('traversal')
subdir('net')
subdir('combinations')
subdir('threads')

subdir('sim')
subdir('playground')
subdir('benchmark')
subdir('checks')
subdir('fuzz')
subdir('soak')

# Meson's own TAP reader rejects a program with several groups, so support/count_tests.py reads the lines.
foreach program : test_programs
  test(program['name'],
    executable('test-' + program['name'], program['sources'],
      dependencies: [test_support_dep, program.get('dependencies', [])]),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)
endforeach
