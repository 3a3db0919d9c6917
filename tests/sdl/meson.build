foreach name, adapter : {'sdl2': lope_sdl2_dep, 'sdl3': lope_sdl3_dep}
  if adapter.found()
    test_programs += {'name': name, 'sources': files('test_sdl.c', 'fake_@0@.c'.format(name)),
                      'dependencies': [adapter, input_rig_dep]}
  endif
endforeach
