# Builds the R packages into <build>/library and the programs into <build>/bin.
#
#   -DTCCQ_R=<path to R>      the R to build for; the one on PATH by default
#   -DTCCQ_FLAVOUR=<flavour>  plain, sanitized, coverage or afl
cmake_minimum_required(VERSION 3.22)

include(cmake/Flavours.cmake) # before project(), since a flavour may pick the C compiler
file(STRINGS compiler/DESCRIPTION version REGEX "^Version: ")
string(REPLACE "Version: " "" version "${version}")
project(tccq VERSION ${version} LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Contraction into fused multiply-adds would change R's results.
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off ${TCCQ_FLAVOUR_COMPILE_OPTIONS})
add_link_options(${TCCQ_FLAVOUR_LINK_OPTIONS})

include(cmake/R.cmake)

foreach(part IN ITEMS compiler oracle fuzz tests/runtime)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
