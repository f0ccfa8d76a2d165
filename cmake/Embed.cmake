# orrery_embed(target HEADER header FUNCTION qualified::name FILES file...)
#
# Builds text files into a target. `header` declares the function, which takes nothing and returns
# a std::span of constant structs of two string views: a file's name without folder and extension,
# and its text. The files come sorted by name.
function(orrery_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 embed "" "HEADER;FUNCTION" "FILES")
  string(MAKE_C_IDENTIFIER "${embed_FUNCTION}" stem)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/generated/${stem}.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DHEADER=${embed_HEADER}"
      "-DFUNCTION=${embed_FUNCTION}" "-DFILES=${embed_FILES}" -P "${script}"
    DEPENDS "${script}" ${embed_FILES}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Embedding the files of ${embed_FUNCTION}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  # So that a linter can read the batches before anything has been built.
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
