# The bindings' stages compare their hashes with this one's.
executable('busy', 'busy.c', dependencies: lope_dep)
