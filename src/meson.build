private_include = include_directories('.')
lope_sources = []

subdir('core')
subdir('input')
subdir('pawn')
subdir('player')
subdir('collision')
subdir('scene')
subdir('movement')
subdir('locomotion')
subdir('steering')
subdir('traversal')
subdir('net')

lope = library('lope', lope_sources,
  include_directories: [public_include, private_include],
  c_args: '-DLOPE_BUILDING',
  gnu_symbol_visibility: 'hidden',
  dependencies: libm,
  version: meson.project_version(),
  install: true)

# Programs in this project link statically, so that they run from anywhere.
lope_dep = declare_dependency(
  link_with: get_option('default_library') == 'both' ? lope.get_static_lib() : lope,
  include_directories: public_include,
  dependencies: libm)
meson.override_dependency('lope', lope_dep)

subdir('adapters/json')
subdir('adapters/sdl')
subdir('adapters/physics')
