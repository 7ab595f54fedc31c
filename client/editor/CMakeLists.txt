include(icons.cmake)

troupe_library(editor client_link client_gfx client_starters client_audio client_host core_game imgui::imgui glfw)
target_compile_definitions(editor PUBLIC IMGUI_DEFINE_MATH_OPERATORS GLFW_INCLUDE_NONE)
target_include_directories(editor SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/generated")
troupe_embed(editor icon_font "${lucide}/lucide.ttf")

troupe_program(troupe-editor editor allocator CLI11::CLI11)
