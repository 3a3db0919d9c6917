lope_sources += files('defaults.c', 'player.c')
