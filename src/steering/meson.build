lope_sources += files('avoidance.c', 'layer.c', 'path.c', 'progress.c')
