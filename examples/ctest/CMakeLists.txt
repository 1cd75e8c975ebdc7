# One CTest test for each scene. Copy this into a project that has scenes/.
cmake_minimum_required(VERSION 3.19)
project(shaders NONE)
find_program(GOLDFRAME goldframe)
enable_testing()

# The glob makes CMake list the scenes again when one comes or goes.
file(GLOB_RECURSE scene_files CONFIGURE_DEPENDS scenes/*.yaml scenes/*.yml)
execute_process(COMMAND "${GOLDFRAME}" test --list
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE status OUTPUT_VARIABLE scenes)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "goldframe test --list failed: ${status}")
endif()
string(REGEX MATCHALL "[^\n]+" scenes "${scenes}")

foreach(scene IN LISTS scenes)
  # Each test has a results folder of its own, and none lies within another.
  string(REPLACE "%" "%25" folder "${scene}")
  string(REPLACE "/" "%2F" folder "${folder}")
  set(folder "${PROJECT_BINARY_DIR}/goldframe/${folder}")
  list(APPEND folders "${folder}")
  add_test(NAME "${scene}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${GOLDFRAME}" test "--only=${scene}" --jobs 1 --out "${folder}")
endforeach()

# After ctest, this target joins the folders into one report.
add_custom_target(report VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${GOLDFRAME}" merge ${folders} --out "${PROJECT_BINARY_DIR}/goldframe-results")
