# Paths from Recast and Detour, for the example and the benchmark.
if not sim_dep.found() or not has_level_files
  subdir_done()
endif
recast = []
foreach name : ['Recast', 'Detour', 'DetourCrowd']
  library = meson.get_compiler('cpp').find_library(name, required: get_option('recast'))
  if not library.found()
    message('The crowd example is left out: it needs Recast (librecast-dev).')
    subdir_done()
  endif
  recast += library
endforeach

navigation_dep = declare_dependency(
  link_with: static_library('navigation', 'navigation.cpp', dependencies: [sim_dep, recast]),
  dependencies: [sim_dep, recast])
test('crowd-example', executable('lope-crowd', 'main.cpp', dependencies: navigation_dep),
  args: [files('yard.obj'), '60', meson.current_build_dir() / 'tracks.svg'])
