cmake_minimum_required(VERSION 3.10)
project(game C CXX)

find_package(lope 2.0 REQUIRED)
add_executable(game ../consumer.c)
target_link_libraries(game lope::lope)

enable_testing()
add_test(NAME game COMMAND game ${lope_VERSION})

# A host links the library that it hands to an adapter.
find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(sdl3 REQUIRED IMPORTED_TARGET sdl3)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(bullet64 REQUIRED IMPORTED_TARGET bullet-float64)
find_package(Threads REQUIRED)
find_package(Jolt REQUIRED)
set(needs_sdl2 PkgConfig::sdl2)
set(needs_sdl3 PkgConfig::sdl3)
set(needs_bullet PkgConfig::bullet stdc++)
set(needs_bullet-float64 PkgConfig::bullet64 stdc++)
set(needs_jolt $<LINK_ONLY:Jolt::Jolt> stdc++)

find_package(lope REQUIRED COMPONENTS ${ADAPTERS})
foreach(adapter ${ADAPTERS})
  add_executable(game-${adapter} ../consumer.c)
  target_compile_definitions(game-${adapter} PRIVATE
    ADAPTER_HEADER=<${HEADER_${adapter}}> ADAPTER_FUNCTION=${FUNCTION_${adapter}})
  target_link_libraries(game-${adapter} lope::${adapter} ${needs_${adapter}})
  add_test(NAME game-${adapter} COMMAND game-${adapter} ${lope_VERSION})
endforeach()
