# Prints what steps_need_capability makes of each list of architectures, with CUDA 12's all-major.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../capability.cmake")
set(STEPS_BACKEND cuda)
set(STEPS_COMMON_DIR "${CMAKE_CURRENT_LIST_DIR}/../..")
set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR 50-real 60-real 70-real 80-real 90)
set(CMAKE_CUDA_ARCHITECTURES_NATIVE 120-real)

foreach(given 61 70 50-virtual,90a-real,100 all-major native)
  string(REPLACE "," ";" CMAKE_CUDA_ARCHITECTURES ${given})
  steps_need_capability(7.0 new_enough)
  list(JOIN CMAKE_CUDA_ARCHITECTURES "," kept)
  message("${given}: ${new_enough} ${kept}.")
endforeach()
