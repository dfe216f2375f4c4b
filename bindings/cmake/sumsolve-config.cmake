# Installed in PREFIX/share/cmake/sumsolve. It finds the rest from there, so the prefix can be moved.
include("${CMAKE_CURRENT_LIST_DIR}/sumsolve-targets.cmake")

function(_sumsolve_import)
    get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
    set(static "${CMAKE_STATIC_LIBRARY_PREFIX}sumsolve${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(shared "${CMAKE_SHARED_LIBRARY_PREFIX}sumsolve${CMAKE_SHARED_LIBRARY_SUFFIX}")
    foreach(libdir "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}" "${prefix}/lib64" "${prefix}/lib")
        if(EXISTS "${libdir}/${static}" OR EXISTS "${libdir}/${shared}")
            _sumsolve_add_targets(
                "${libdir}/${static}" "${libdir}/${shared}" "${prefix}/include" "${prefix}/include/sumsolve/mcgs")
            return()
        endif()
    endforeach()
    set(sumsolve_FOUND FALSE PARENT_SCOPE)
    set(sumsolve_NOT_FOUND_MESSAGE "The sumsolve library is not in lib or lib64 under ${prefix}" PARENT_SCOPE)
endfunction()

if(NOT TARGET sumsolve::sumsolve)
    _sumsolve_import()
endif()
