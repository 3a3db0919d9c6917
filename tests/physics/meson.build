foreach name : ['jolt', 'bullet']
  adapter_dep = get_variable('lope_' + name + '_dep')
  if adapter_dep.found()
    test_programs += {'name': name, 'sources': files('test_' + name + '.cpp', 'behaviours.cpp'),
                      'dependencies': [adapter_dep, get_variable(name + '_dep')]}
  endif
endforeach
