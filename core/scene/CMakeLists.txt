troupe_library(core_scene core_art)
target_link_libraries(core_scene PRIVATE Freetype::Freetype harfbuzz)
troupe_embed(core_scene regular_font "${TROUPE_ENV}/fonts/IBMPlexSans-Regular.ttf")
troupe_embed(core_scene semibold_font "${TROUPE_ENV}/fonts/IBMPlexSans-SemiBold.ttf")
