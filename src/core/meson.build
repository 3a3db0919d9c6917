lope_sources += files('check.c', 'clock.c', 'curve.c', 'host.c', 'maths.c', 'space.c')
