# Fails unless LIBRARY exports exactly the functions that HEADER declares. OBJDUMP lists those of a
# DLL, and NM those of any other.
cmake_minimum_required(VERSION 3.25)

file(READ ${HEADER} header)
string(REGEX MATCHALL "\nSF_API [^(]*" declared "${header}")
list(TRANSFORM declared REPLACE "^.*[ \n]" "")

if(LIBRARY MATCHES "\\.dll$")
  execute_process(COMMAND ${OBJDUMP} -p ${LIBRARY} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\n.Ordinal/Name Pointer. Table(\n\t[^\n]+)+" listing "${listing}")
  string(REGEX MATCHALL "\t[^\n]+" exported "${listing}")
else()
  execute_process(COMMAND ${NM} -D --defined-only ${LIBRARY} OUTPUT_VARIABLE listing
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [B-Za-z] [^\n]+" exported "${listing}")
endif()
list(TRANSFORM exported REPLACE "^.* " "")

set(missing ${declared})
set(strays ${exported})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM strays ${declared})
if(missing OR strays OR NOT "sf_version" IN_LIST exported)
  message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${strays}")
endif()
