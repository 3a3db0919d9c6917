foreach name : ['jolt', 'bullet', 'bullet_float64']
  adapter_dep = get_variable('lope_' + name + '_dep')
  if adapter_dep.found()
    test_programs += {'name': name.replace('_', '-'),
                      'sources': files('test_' + name.split('_')[0] + '.cpp', 'behaviours.cpp'),
                      'dependencies': [adapter_dep, get_variable(name + '_dep'), dependency('threads')]}
  endif
endforeach
