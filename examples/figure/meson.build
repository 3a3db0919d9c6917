# A stick figure on the locomotion layer, and the program that draws it for the guide.
figure_dep = declare_dependency(
  link_with: static_library('figure', 'clips.c', 'figure.c', 'skeleton.c',
    include_directories: '..',
    dependencies: lope_dep),
  include_directories: '..',
  dependencies: lope_dep)

figure_strip = executable('figure-strip', 'strip.c', dependencies: figure_dep)
