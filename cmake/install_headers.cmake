# Gathers include/twinlight and the project's headers that those include under OUTPUT/twinlight.
#
# The structs of a scene are the same ones inside and outside the library. On the way out, their headers move under
# twinlight/ and their macros get a prefix, so that neither can collide with a host's.

cmake_minimum_required(VERSION 3.25)

set(macros "BEGIN_LAYOUT|END_LAYOUT|BEGIN_FORMULAS|END_FORMULAS|FORMULA|RECORD_BUFFER|TEXEL_FORMATS")
file(GLOB pending RELATIVE ${ROOT} ${ROOT}/include/twinlight/*.h)
set(done "")
while(pending)
  list(POP_FRONT pending header)
  if(header IN_LIST done)
    continue()
  endif()
  list(APPEND done ${header})
  file(READ ${ROOT}/${header} text)
  set(own "#include \"((common|gpu|scenes)/[^\"]+)\"")
  string(REGEX MATCHALL "${own}" included "${text}")
  list(TRANSFORM included REPLACE "${own}" "\\1")
  list(APPEND pending ${included})
  string(REGEX REPLACE "${own}" "#include \"twinlight/\\1\"" text "${text}")
  string(REGEX REPLACE "([^A-Z_])(${macros})([^A-Z_])" "\\1TWINLIGHT_\\2\\3" text "${text}")
  string(REGEX REPLACE "([ (])In\\(" "\\1TWINLIGHT_IN(" text "${text}")
  string(REGEX REPLACE "^include/twinlight/" "" name ${header})
  # An unchanged header keeps its date, and so rebuilds nothing.
  file(WRITE ${STAMP} "${text}")
  configure_file(${STAMP} ${OUTPUT}/twinlight/${name} COPYONLY)
endwhile()

list(TRANSFORM done PREPEND ${ROOT}/)
list(TRANSFORM done REPLACE " " "\\\\ ")
list(JOIN done " " done)
string(REPLACE " " "\\ " stamp ${STAMP})
file(WRITE ${STAMP}.d "${stamp}: ${done}\n")
