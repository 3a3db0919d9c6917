lope_sources += files('blend_profiles.c', 'clip_analysis.c', 'slots.c', 'state_weights.c', 'sync_groups.c')
