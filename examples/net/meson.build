enet = dependency('libenet', required: get_option('enet'), include_type: 'system')
if not enet.found()
  subdir_done()
endif

net_example_dep = declare_dependency(
  link_with: static_library('net-example', 'arena.c', 'bot.c', 'options.c', 'transport.c', dependencies: [lope_dep, enet]),
  dependencies: [lope_dep, libm, enet])
net_example_programs = [
  executable('lope-server', 'server.c', dependencies: net_example_dep),
  executable('lope-client', 'client.c', dependencies: net_example_dep),
]
