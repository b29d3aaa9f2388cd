# tccq-fuzz, the two AFL++ harnesses and their mutator.

find_library(TCCQ_JANSSON jansson REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB rule_files CONFIGURE_DEPENDS grammar/*.rules)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rule_files})
set(bytes "")
foreach(rule_file IN LISTS rule_files)
  file(READ "${rule_file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," hex "${hex}")
  string(APPEND bytes "${hex}")
endforeach()
file(CONFIGURE OUTPUT grammar_text.c CONTENT "const char grammar_text[] = {${bytes} 0};\n")

file(GLOB generator_sources CONFIGURE_DEPENDS generate/*.c)
add_library(tccq_generator STATIC ${generator_sources} "${CMAKE_CURRENT_BINARY_DIR}/grammar_text.c")
target_include_directories(tccq_generator PUBLIC .)
target_compile_definitions(tccq_generator PUBLIC _GNU_SOURCE)
target_link_libraries(tccq_generator PUBLIC tccq_core)

add_library(tccq_trials STATIC afl/targets.c run/files.c run/r_try.c run/tally.c run/trial.c)
# libR must come before LAPACK, whose own handler of a bad argument ends the process.
target_link_options(tccq_trials INTERFACE "${TCCQ_R_HOME}/lib/libR.so")
target_link_libraries(tccq_trials PUBLIC tccq_generator tccq_oracle "${TCCQ_JANSSON}" ZLIB::ZLIB)

foreach(harness IN ITEMS front differential)
  add_executable(tccq-fuzz-${harness} afl/harness.c)
  target_compile_definitions(tccq-fuzz-${harness} PRIVATE "FRONT_END=$<STREQUAL:${harness},front>")
  target_link_libraries(tccq-fuzz-${harness} PRIVATE tccq_trials)
endforeach()

# afl-fuzz cannot load an instrumented mutator.
if(TCCQ_FLAVOUR STREQUAL "afl")
  return()
endif()

add_library(tccq-mutator MODULE afl/mutator.c)
target_link_libraries(tccq-mutator PRIVATE tccq_generator)

add_executable(tccq-fuzz main.c run/afl_tools.c run/campaign.c run/differ.c
               run/findings.c run/reduce.c)
target_compile_definitions(tccq-fuzz PRIVATE "TCCQ_MUTATOR=\"$<TARGET_FILE:tccq-mutator>\""
                           "TCCQ_DICTIONARY=\"${CMAKE_CURRENT_SOURCE_DIR}/afl/r.dict\"")
target_link_libraries(tccq-fuzz PRIVATE tccq_trials)
add_dependencies(tccq-fuzz tccq-mutator)
