# The ways in which another build takes lope: one file, pkg-config and CMake.

alias_target('single-file',
  custom_target('lope.c', input: lope_sources, output: ['lope.c', 'lope.h'], depfile: 'lope.d',
    command: [python, files('single_file.py'), meson.project_source_root(), meson.project_version(),
              '@OUTDIR@', '@INPUT@']))

pkgconfig = import('pkgconfig')
pkgconfig.generate(lope, description: 'From input actions to character movement')

# What each adapter's static library needs besides lope.
adapter_needs = {
  'json': {'requires': 'jansson'},
  'sdl2': {'requires': 'sdl2'},
  'sdl3': {'requires': 'sdl3'},
  'jolt': {'libraries': ['-lJolt', '-lstdc++']},
  'bullet': {'requires': 'bullet', 'libraries': '-lstdc++'},
  'bullet-float64': {'requires': 'bullet-float64', 'libraries': '-lstdc++'},
}
adapters = []
foreach name, needs : adapter_needs
  adapter = get_variable('lope_@0@_dep'.format(name.underscorify()), dependency('', required: false))
  if not adapter.found()
    continue
  endif
  adapters += name
  meson.override_dependency('lope-' + name, adapter)
  pkgconfig.generate(name: 'lope-' + name, description: 'The @0@ adapter of lope'.format(name),
    requires: lope, libraries: ['-L${libdir}', '-llope-' + name],
    requires_private: needs.get('requires', []), libraries_private: needs.get('libraries', []))
endforeach
summary('Adapters', adapters.length() > 0 ? ', '.join(adapters) : 'none')

unbuilt_headers = []
foreach name : ['json', 'sdl', 'jolt', 'bullet']
  # One header serves both versions of SDL.
  if not ' '.join(adapters).contains(name)
    unbuilt_headers += name + '.h'
  endif
endforeach
install_subdir(meson.project_source_root() / 'include' / 'lope', install_dir: get_option('includedir'),
  exclude_files: unbuilt_headers)

# For a game that compiles an adapter itself, with the options of its own Jolt or Bullet.
foreach name : ['physics', 'jolt', 'bullet']
  install_subdir('../adapters' / name, install_dir: get_option('datadir') / 'lope' / 'adapters',
    exclude_files: 'meson.build')
endforeach

cmake_folder = get_option('libdir') / 'cmake' / 'lope'
configure_file(input: 'lopeConfig.cmake.in', output: 'lopeConfig.cmake', install_dir: cmake_folder,
  configuration: {
    'ADAPTERS': ' '.join(adapters),
    'LIBRARY_FOLDER': get_option('prefix') / get_option('libdir'),
    'INCLUDE_FOLDER': get_option('prefix') / get_option('includedir'),
  })
configure_file(input: 'lopeConfigVersion.cmake.in', output: 'lopeConfigVersion.cmake', install_dir: cmake_folder,
  configuration: {'VERSION': meson.project_version()})
