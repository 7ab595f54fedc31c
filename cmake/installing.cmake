# What `cmake --install` puts beside the programs, so that they run with no toolchain.
install(FILES deploy/troupe.desktop DESTINATION share/applications)
install(FILES deploy/troupe.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES deploy/troupe.service deploy/nginx.conf DESTINATION share/troupe)
install(FILES LICENSE README.md DESTINATION share/doc/troupe)
install(DIRECTORY docs DESTINATION share/doc/troupe)
install(CODE "
  execute_process(
    COMMAND \"${TROUPE_ENV}/bin/node\" \"${PROJECT_SOURCE_DIR}/tools/bundle.mjs\" \"${PROJECT_BINARY_DIR}/bin\"
            \"${TROUPE_ENV}\" \"${TROUPE_YRS}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
    COMMAND_ERROR_IS_FATAL ANY)")
