# The game, which the tests also play without a window, and the window around it.
if not sim_dep.found() or not lope_sdl2_dep.found()
  message('The playground is left out: it needs jansson and SDL2 (libjansson-dev, libsdl2-dev).')
  subdir_done()
endif

game_sources = files('controls.c', 'course.c', 'game.c', 'level.c', 'options.c', 'plaza.c', 'remapper.c', 'start.c', 'tuner.c')
game_dependencies = [sim_dep, lope_sdl2_dep, libm]
if lope_jolt_dep.found()
  game_dependencies += declare_dependency(dependencies: lope_jolt_dep,
    link_with: static_library('playground-crates', 'crates_jolt.cpp', dependencies: [sim_dep, jolt_dep]))
else
  game_sources += files('crates_missing.c')
endif

playground_dep = declare_dependency(
  link_with: static_library('playground', game_sources, dependencies: game_dependencies,
    c_args: '-DPLAYGROUND_FOLDER="@0@"'.format(meson.current_source_dir())),
  dependencies: game_dependencies)

sdl2_ttf = dependency('SDL2_ttf', required: false, include_type: 'system')
opengl = dependency('gl', required: false, include_type: 'system')
if not sdl2_ttf.found() or not opengl.found()
  message('The playground is left out: it needs SDL2_ttf and OpenGL (libsdl2-ttf-dev, libgl-dev).')
  subdir_done()
endif

lope_playground = executable('lope-playground',
  'camera.c', 'lighting.c', 'main.c', 'panels.c', 'picture.c', 'shapes.c', 'text.c', 'window.c',
  dependencies: [playground_dep, figure_dep, sdl2_ttf, opengl])
