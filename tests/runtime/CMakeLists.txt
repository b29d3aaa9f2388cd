# test_runtime.py builds these itself, with several compilers and widths. This tells the linter how.
add_library(runtime_tests OBJECT EXCLUDE_FROM_ALL kernels.c lanes_check.c sum_fuzz.c)
target_include_directories(runtime_tests PRIVATE "${PROJECT_SOURCE_DIR}/compiler/src")
target_link_libraries(runtime_tests PRIVATE R::headers)
