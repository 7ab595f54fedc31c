troupe_library(core_formats core_commands core_scene)
target_link_libraries(core_formats PRIVATE JPEG::JPEG PNG::PNG ZLIB::ZLIB plutovg pugixml::pugixml zstd::libzstd_shared sndfile vorbisfile)
