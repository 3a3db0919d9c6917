lope_sources += files('climb.c', 'definition.c', 'hang.c', 'holding.c', 'hooks.c', 'ladder.c', 'layer.c', 'probes.c',
  'requests.c', 'rope.c', 'status.c', 'vault.c', 'walls.c')
