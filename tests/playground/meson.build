if not is_variable('playground_dep')
  subdir_done()
endif

test_programs += {'name': 'playground', 'sources': files('test_playground.c', '../sdl/fake_sdl2.c'),
                  'dependencies': [playground_dep]}

if is_variable('lope_playground')
  test('playground-window', python, args: [files('window.py'), lope_playground, lope_sim],
    protocol: 'tap', timeout: 300)
else
  test('playground-window', python, protocol: 'tap',
    args: ['-c', 'print("1..0 # SKIP the playground needs SDL2_ttf and OpenGL")'])
endif
