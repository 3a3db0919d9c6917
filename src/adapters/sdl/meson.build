foreach name : ['sdl2', 'sdl3']
  sdl = dependency(name, required: features[name], include_type: 'system')
  adapter_dep = sdl
  if sdl.found()
    adapter = library('lope-' + name, 'devices.c', name + '.c',
      include_directories: public_include,
      c_args: '-DLOPE_BUILDING',
      gnu_symbol_visibility: 'hidden',
      link_with: lope,
      dependencies: sdl,
      version: meson.project_version(),
      install: true)
    set_variable('lope_' + name, adapter)
    adapter_dep = declare_dependency(
      link_with: get_option('default_library') == 'both' ? adapter.get_static_lib() : adapter,
      dependencies: [lope_dep, sdl])
  endif
  set_variable('lope_' + name + '_dep', adapter_dep)
endforeach
