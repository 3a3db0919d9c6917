lope_sources += files('pawn.c', 'view.c')
