# What a lesson includes after project(). The first include in a build chooses the backend and
# sets the rules that all lessons share; docs/contributing.md describes the helpers.

if(NOT COMMAND steps_use_cuda)
  get_filename_component(STEPS_COMMON_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
  get_filename_component(STEPS_TOOLS_DIR "${STEPS_COMMON_DIR}/../tools" ABSOLUTE)

  # True when pip or FetchContent builds us: the result runs on other people's GPUs, and nobody
  # wants the course's programs and tests with it.
  if(SKBUILD OR NOT PROJECT_IS_TOP_LEVEL)
    set(STEPS_SHIPPING TRUE)
  else()
    set(STEPS_SHIPPING FALSE)
  endif()

  set(CMAKE_REQUIRED_QUIET ON) # or the line that names the backend is lost among compiler trials
  include("${CMAKE_CURRENT_LIST_DIR}/backend.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/capability.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/use_cuda.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/run_targets.cmake")
endif()

# Every test in a lesson's folder, or below it, carries the folder's name as its label.
get_filename_component(steps_folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
if(steps_folder MATCHES "^[0-9][0-9]_")
  set_property(DIRECTORY PROPERTY LABELS "${steps_folder}")
endif()
steps_tests_need_gpu()
