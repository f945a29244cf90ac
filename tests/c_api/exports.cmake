# Fails unless LIBRARY exports exactly the functions that HEADER declares. NM lists its symbols.
cmake_minimum_required(VERSION 3.25)

file(READ ${HEADER} header)
string(REGEX MATCHALL "\nSF_API [^(]*" declared "${header}")
list(TRANSFORM declared REPLACE "^.*[ \n]" "")

execute_process(COMMAND ${NM} -D --defined-only ${LIBRARY} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [B-Za-z] [^\n]+" exported "${listing}")
list(TRANSFORM exported REPLACE "^ . " "")

set(missing ${declared})
set(strays ${exported})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM strays ${declared})
if(missing OR strays OR NOT "sf_version" IN_LIST exported)
  message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${strays}")
endif()
