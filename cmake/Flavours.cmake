# The four ways of building the same sources: each one's C compiler, flags and environment.

set(TCCQ_FLAVOUR plain CACHE STRING "plain, sanitized, coverage or afl")

if(TCCQ_FLAVOUR STREQUAL "plain")
  set(TCCQ_FLAVOUR_COMPILE_OPTIONS -O2 -g1)
elseif(TCCQ_FLAVOUR STREQUAL "sanitized")
  set(CMAKE_C_COMPILER clang CACHE FILEPATH "The C compiler")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libclang_rt.asan-x86_64.so
                  OUTPUT_VARIABLE TCCQ_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET TCCQ_ASAN_RUNTIME PARENT_PATH asan_folder)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(TCCQ_FLAVOUR_COMPILE_OPTIONS -O1 -g -fno-omit-frame-pointer ${sanitizers} -DTQ_CHECKED)
  # A shared runtime, because R itself is not instrumented and loads our code with dlopen().
  set(TCCQ_FLAVOUR_LINK_OPTIONS ${sanitizers} -shared-libasan "-Wl,-rpath,${asan_folder}")
  # ASan intercepts the XDR functions with which R reads its packages, so libtirpc must be there.
  set(TCCQ_FLAVOUR_ENVIRONMENT
      "LD_PRELOAD='${TCCQ_ASAN_RUNTIME} libtirpc.so.3' ASAN_OPTIONS=detect_leaks=0")
elseif(TCCQ_FLAVOUR STREQUAL "coverage")
  set(TCCQ_FLAVOUR_COMPILE_OPTIONS -O0 -g --coverage -DTCCQ_COVERAGE)
  set(TCCQ_FLAVOUR_LINK_OPTIONS --coverage)
elseif(TCCQ_FLAVOUR STREQUAL "afl")
  set(CMAKE_C_COMPILER afl-clang-fast CACHE FILEPATH "The C compiler")
  set(TCCQ_FLAVOUR_COMPILE_OPTIONS -O2 -g1)
else()
  message(FATAL_ERROR "TCCQ_FLAVOUR is ${TCCQ_FLAVOUR}; use plain, sanitized, coverage or afl")
endif()

# Relative paths let scratch copies of the tree share objects. Coverage needs the real paths, and
# AFL++ reads settings from the environment, which ccache does not see.
find_program(TCCQ_CCACHE ccache)
if(TCCQ_CCACHE AND TCCQ_FLAVOUR MATCHES "^(plain|sanitized)$")
  set(CMAKE_C_COMPILER_LAUNCHER
      env "CCACHE_BASEDIR=${CMAKE_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${TCCQ_CCACHE}")
endif()
