# Lists the data members of the structs in HEADERS, which C++20 cannot do by itself.
#
# A struct counts if it starts with "struct Name {" in the first column. A member starts four spaces in, may continue on
# lines indented further, and declares one name:
# "Type name;", "Type name[N];", "Type name = value;" or "Type name{value};".
# The macro TWINLIGHT_STRUCTS(X) applies X to the name of each.

set(includes "")
set(visitors "")
set(names "")
foreach(header IN LISTS HEADERS)
  cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE relative)
  string(APPEND includes "#include \"${relative}\"\n")
  file(READ ${header} text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX REPLACE " *\n     +" " " text "${text}")
  # Semicolons and brackets mean something in CMake's lists.
  string(REGEX REPLACE "[][;]" "@" text "${text}")
  string(REGEX MATCHALL "\nstruct [A-Za-z0-9]+ {\n([^}\n][^\n]*\n|\n)*}" structs "${text}")
  foreach(struct IN LISTS structs)
    string(REGEX MATCH "struct ([A-Za-z0-9]+)" ignored "${struct}")
    string(APPEND names " X(${CMAKE_MATCH_1})")
    string(APPEND visitors "template <class Visitor>\nvoid visit_fields(${CMAKE_MATCH_1}& value, Visitor&& visit) {\n")
    string(REGEX MATCHALL "\n    [A-Za-z][^\n(={@]* [a-z][a-z0-9_]*( =|[{@])" members "${struct}")
    foreach(member IN LISTS members)
      if(NOT member MATCHES "^\n    (static|using|enum) " AND member MATCHES " ([a-z][a-z0-9_]*)( =|[{@])$")
        string(APPEND visitors "    visit(\"${CMAKE_MATCH_1}\", value.${CMAKE_MATCH_1});\n")
      endif()
    endforeach()
    string(APPEND visitors "}\n\n")
  endforeach()
endforeach()

file(WRITE ${OUTPUT} "#pragma once\n\n${includes}\n#define TWINLIGHT_STRUCTS(X)${names}\n\nnamespace twinlight {\n\n${visitors}}\n")
