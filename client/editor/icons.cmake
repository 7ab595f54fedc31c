# Writes icons.hpp, with a constant for each Lucide icon that the editor uses.
set(icon_names
  arrow-down arrow-up bring-to-front check chevron-down chevron-right circle circle-alert clapperboard
  circle-question-mark cloud-check cloud-off cloud-upload copy drama eye eye-off file file-up folder git-merge group
  image images info keyboard layout-grid list-tree lock lock-open log-out expand focus minus package-open panel-bottom
  panel-left panel-right pencil plus redo-2 refresh-cw rotate-ccw search send-to-back settings slash
  sliders-horizontal square square-dashed terminal trash triangle triangle-alert type undo-2 user-plus video x zoom-in
  zoom-out arrow-left bot circle-check circle-dot history key-round lightbulb message-circle message-circle-off
  message-circle-plus pause play user users camera trash-2 git-compare hard-drive bookmark archive-restore link shield
  ellipsis scroll-text ban download user-cog file-spreadsheet monitor arrow-right-left flask-conical)
set(lucide "${PROJECT_SOURCE_DIR}/node_modules/lucide-static/font")
file(READ "${lucide}/codepoints.json" codepoints)
set(constants "")
foreach(name IN LISTS icon_names)
  string(JSON code GET "${codepoints}" ${name})
  math(EXPR code "${code}" OUTPUT_FORMAT HEXADECIMAL)
  string(REPLACE "0x" "\\u" code "${code}")
  string(REPLACE "-" "_" name "${name}")
  string(APPEND constants "inline constexpr std::string_view ${name} = \"${code}\";\n")
endforeach()
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/generated/icons.hpp" @ONLY CONTENT
  "#pragma once\n#include <string_view>\nnamespace troupe::editor::icon {\n@constants@}\n")
