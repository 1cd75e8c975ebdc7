cmake_minimum_required(VERSION 3.16)
project(engine_test C)
find_package(goldframe 0.2 REQUIRED)

add_executable(engine_test engine_test.c)
target_link_libraries(engine_test goldframe::goldframe)

enable_testing()
foreach(frame sunrise sunset)
  add_test(NAME ${frame}
    COMMAND engine_test ${frame} "${PROJECT_SOURCE_DIR}/goldens" "${PROJECT_BINARY_DIR}/results")
endforeach()
