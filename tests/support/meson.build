test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'test_host.c', 'seal.c', 'shapes.c', 'stage.c',
    include_directories: '..',
    dependencies: [lope_dep, cmocka]),
  include_directories: '..',
  dependencies: [lope_dep, cmocka])
