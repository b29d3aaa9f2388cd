# The oracle: the R package tccqoracle, the library tccq_oracle and the program tccq-oracle.

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/package[.]c$")
add_library(tccq_oracle_objects OBJECT ${sources})
target_include_directories(tccq_oracle_objects PUBLIC src)
target_link_libraries(tccq_oracle_objects PUBLIC R::headers m rt pthread)

add_library(tccqoracle_module MODULE src/package.c)
target_link_libraries(tccqoracle_module PRIVATE tccq_oracle_objects)
target_link_options(tccqoracle_module PRIVATE -Wl,-Bsymbolic)
tccq_add_r_package(tccqoracle tccqoracle_module)

execute_process(COMMAND "${TCCQ_R}" --vanilla --no-echo -e "cat(R.home('share'))"
                OUTPUT_VARIABLE r_share COMMAND_ERROR_IS_FATAL ANY)
add_library(tccq_oracle STATIC program/embed.c)
target_link_libraries(tccq_oracle PUBLIC tccq_oracle_objects R::embedded)
target_compile_definitions(tccq_oracle PRIVATE "TCCQ_R_INCLUDE=\"${TCCQ_R_INCLUDE}\""
                           "TCCQ_R_SHARE=\"${r_share}\"")

add_executable(tccq-oracle program/main.c)
target_link_libraries(tccq-oracle PRIVATE tccq_oracle)
