# The targets of both an installed and a fetched sumsolve. Further arguments go to add_library.
function(_sumsolve_add_targets static_library shared_library headers mcgs_headers)
    add_library(sumsolve::sumsolve STATIC IMPORTED ${ARGN})
    set_target_properties(sumsolve::sumsolve PROPERTIES
        IMPORTED_LOCATION "${static_library}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}"
        INTERFACE_LINK_LIBRARIES "-pthread;${CMAKE_DL_LIBS};m")

    add_library(sumsolve::shared SHARED IMPORTED ${ARGN})
    set_target_properties(sumsolve::shared PROPERTIES
        IMPORTED_LOCATION "${shared_library}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}")

    add_library(sumsolve::mcgs INTERFACE IMPORTED ${ARGN})
    set_target_properties(sumsolve::mcgs PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${mcgs_headers}"
        INTERFACE_COMPILE_FEATURES cxx_std_17
        INTERFACE_LINK_LIBRARIES sumsolve::sumsolve)
endfunction()
