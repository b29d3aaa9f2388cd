# The R package tccq. Other parts link tccq_core to read the builtin table.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB runtime_headers CONFIGURE_DEPENDS src/runtime/*.h)

find_library(TCCQ_LIBTCC libtcc.a REQUIRED)
add_library(tccq_objects OBJECT ${sources})
target_include_directories(tccq_objects PUBLIC src)
target_compile_definitions(tccq_objects PRIVATE TCCQ_HAVE_LIBTCC)
target_link_libraries(tccq_objects PUBLIC R::headers m dl pthread)

# The compiler's dependency files do not list what the assembler includes.
foreach(source IN LISTS sources)
  file(STRINGS "${source}" embeds REGEX "[.]incbin")
  if(embeds)
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${runtime_headers}")
  endif()
endforeach()

add_library(tccq_core STATIC)
target_link_libraries(tccq_core PUBLIC tccq_objects)

# Debian's libtcc.a is not position-independent: hiding its symbols and redirecting the three C
# library variables that it reads lets it into a shared object all the same.
add_library(tccq_module MODULE)
target_link_libraries(tccq_module PRIVATE tccq_objects "${TCCQ_LIBTCC}")
target_link_options(tccq_module PRIVATE -Wl,--exclude-libs,libtcc.a -Wl,-Bsymbolic
                    -Wl,--wrap=stdout,--wrap=stderr,--wrap=environ)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/DESCRIPTION")
  tccq_add_r_package(tccq tccq_module)
endif()
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/program/CMakeLists.txt")
  add_subdirectory(program)
endif()
