# The R package tccq. Other parts link tccq_core to read the builtin table.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)

find_library(TCCQ_LIBTCC libtcc.a REQUIRED)
add_library(tccq_objects OBJECT ${sources})
target_include_directories(tccq_objects PUBLIC src)
target_compile_definitions(tccq_objects PRIVATE TCCQ_HAVE_LIBTCC USE_FC_LEN_T=)
target_link_libraries(tccq_objects PUBLIC R::headers R::lapack m dl pthread)

add_library(tccq_core STATIC)
target_link_libraries(tccq_core PUBLIC tccq_objects)

# Debian's libtcc.a is not position-independent: hiding its symbols and redirecting the three C
# library variables that it reads lets it into a shared object all the same.
add_library(tccq_module MODULE)
target_link_libraries(tccq_module PRIVATE tccq_objects "${TCCQ_LIBTCC}" "${TCCQ_R_HOME}/lib/libR.so")
target_link_options(tccq_module PRIVATE -Wl,--exclude-libs,libtcc.a -Wl,-Bsymbolic
                    -Wl,--wrap=stdout,--wrap=stderr,--wrap=environ)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/DESCRIPTION")
  tccq_add_r_package(tccq tccq_module)
endif()

# Generated code includes the runtime, and code built ahead of time takes a copy of it.
file(GLOB shipped RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/src" CONFIGURE_DEPENDS
     src/*.h src/*/*.[ch])
list(TRANSFORM shipped PREPEND src/ OUTPUT_VARIABLE shipped_paths)
set(include "${TCCQ_LIBRARY}/tccq/include")
add_custom_command(
  OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/include.stamp"
  DEPENDS ${shipped_paths}
  COMMAND rm -rf "${include}"
  COMMAND mkdir -p "${include}"
  COMMAND cp --parents ${shipped} "${include}"
  COMMAND touch "${CMAKE_CURRENT_BINARY_DIR}/include.stamp"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/src"
  COMMENT "Installing the runtime's sources"
  VERBATIM)
add_custom_target(tccq_include DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/include.stamp")
add_dependencies(tccq_module tccq_include)
