# Finds R and builds R packages incrementally. Gives
#
#   R::headers, R::embedded   targets for code that R loads, and for programs that embed R
#   R::lapack                 the LAPACK and BLAS that R itself uses
#   TCCQ_R_HOME, TCCQ_LIBRARY R's home, and the library that the packages are built into
#   tccq_add_r_package()      see below
#   <build>/Rscript           Rscript with that library and the flavour's environment

find_program(TCCQ_R R REQUIRED DOC "The R to build for")
cmake_path(GET TCCQ_R PARENT_PATH TCCQ_R_PROGRAMS)
execute_process(COMMAND "${TCCQ_R}" --vanilla --no-echo
                        -e "cat(R.home(), R.home('include'), sep = ';')"
                OUTPUT_VARIABLE r_folders COMMAND_ERROR_IS_FATAL ANY)
list(GET r_folders 0 TCCQ_R_HOME)
list(GET r_folders 1 TCCQ_R_INCLUDE)
set(TCCQ_LIBRARY "${PROJECT_BINARY_DIR}/library")

add_library(R::headers INTERFACE IMPORTED GLOBAL)
target_include_directories(R::headers SYSTEM INTERFACE "${TCCQ_R_INCLUDE}")

add_library(R::lapack INTERFACE IMPORTED GLOBAL)
foreach(variable LDFLAGS LAPACK_LIBS BLAS_LIBS)
  execute_process(COMMAND "${TCCQ_R}" CMD config ${variable} OUTPUT_VARIABLE flags
                  COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(FILTER flags INCLUDE REGEX "^-(L|l|Wl,-rpath,)")
  target_link_libraries(R::lapack INTERFACE ${flags})
endforeach()

add_library(R::embedded INTERFACE IMPORTED GLOBAL)
target_link_libraries(R::embedded INTERFACE R::headers "${TCCQ_R_HOME}/lib/libR.so" m dl)
target_compile_definitions(R::embedded INTERFACE "TCCQ_R_HOME=\"${TCCQ_R_HOME}\""
                           "TCCQ_VERSION=\"${PROJECT_VERSION}\"")
if(TCCQ_FLAVOUR STREQUAL "sanitized")
  target_link_options(R::embedded INTERFACE -Wl,--no-as-needed -l:libtirpc.so.3)
endif()

configure_file(cmake/Rscript.in Rscript @ONLY)

# Builds the package in the current source folder into TCCQ_LIBRARY, as the target <name>_package.
# R installs all but the native code, which is the MODULE library <module>, built by CMake.
# The scripts in its exec/ are linked into <build>/bin.
function(tccq_add_r_package name module)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}")
  set(staged "${CMAKE_CURRENT_BINARY_DIR}/staged")
  set(installed "${TCCQ_LIBRARY}/${name}")
  set_target_properties(${module} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY "${installed}/libs")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${source}/R/*" "${source}/inst/*" "${source}/exec/*"
       "${source}/man/*")
  # Rewritten only when a file comes or goes, so that a removal rebuilds the package too.
  file(CONFIGURE OUTPUT package-files.txt CONTENT "${files}")
  add_custom_command(
    OUTPUT package.stamp
    DEPENDS ${files} DESCRIPTION NAMESPACE "${CMAKE_CURRENT_BINARY_DIR}/package-files.txt"
    COMMAND mkdir -p "${staged}" "${installed}"
    COMMAND env "R_LIBS=${TCCQ_LIBRARY}" "${TCCQ_R}" CMD INSTALL --no-libs --no-configure
            --no-test-load --no-staged-install --no-lock "--library=${staged}" "${source}"
    COMMAND find "${installed}" -mindepth 1 -maxdepth 1 -not -name libs -not -name include
            -exec rm -r {} +
    COMMAND cp -R "${staged}/${name}" "${TCCQ_LIBRARY}"
    COMMAND touch package.stamp
    COMMENT "Installing the R code of ${name}"
    VERBATIM)
  add_custom_target(${name}_package ALL DEPENDS package.stamp)
  add_dependencies(${name}_package ${module})
  file(GLOB programs RELATIVE "${source}/exec" "${source}/exec/*")
  file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  foreach(program IN LISTS programs)
    file(CREATE_LINK "../library/${name}/exec/${program}"
         "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program}" SYMBOLIC)
  endforeach()
endfunction()
