ladder_dep = declare_dependency(
  link_with: static_library('ladder', 'ladder.c', include_directories: '..', dependencies: [lope_dep, libm]),
  include_directories: '..',
  dependencies: lope_dep)
