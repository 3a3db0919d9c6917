lope_sources += files('coverage.c', 'enclosure.c', 'gatherer.c', 'hits.c', 'host_queries.c', 'interface.c', 'kernels.c',
                      'nearby.c', 'queries.c', 'rounds.c', 'solids.c')
lope_sources += files('conformance.c', 'processor.c')
