#include <fstream>

#include "core/render/picture.hpp"
#include "core/scene/fonts.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/scene/test_fonts.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct FontFiles {
  std::filesystem::path write(const std::string& name, ByteView bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }
  std::string refusal(ByteView bytes) const { return error_of(read_import(write("bad.fnt", bytes), ImportTarget{})); }

  TemporaryFolder folder;
};

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  return std::string(text).replace(text.find(part), part.size(), by);
}

TEST_CASE_METHOD(FontFiles, "A font file becomes an asset that a second import updates in place") {
  Imported imported(write("Title.otf", square_font()));
  const RecordId id = imported.import.assets.at(0);
  CHECK(imported.model().find(id)->is("font"));
  CHECK(imported.model().find(id)->title() == "Title");
  imported.again(write("Title.otf", embedded::regular_font()));
  CHECK(imported.model().find(id)->get(props::file) == sha256(embedded::regular_font()));
}

TEST_CASE_METHOD(FontFiles, "A bitmap font in either form brings its image and can be written in") {
  write("letters & more.png", value_of(encode_png(letter_sheet())));
  std::string with_returns(text_bitmap_font);
  std::ranges::replace(with_returns, '\n', '\r');
  for (const std::string_view form : {text_bitmap_font, xml_bitmap_font, std::string_view(with_returns)}) {
    Imported imported(write("Pixel.fnt", form));
    CHECK(imported.files.size() == 2);
    CHECK(imported.import.warnings.empty());
    const auto made = imported.edit(fmt::format(
        R"({{"command": "create", "kind": "scene", "as": "$title"}}, {{"command": "create", "kind": "text",
            "parent": "$title", "values": {{"text": "B", "font": "{}", "fontSize": 4, "pivot": [0, 0]}}}})",
        imported.import.assets.at(0)));
    const PictureRequest request{.scene = made.begin()->second, .fonts = [&](std::string_view hash) {
                                   return std::make_shared<const Bytes>(imported.files.at(std::string(hash)));
                                 }};
    CHECK(value_of(render_picture(imported.model(), request, imported.images())).at(1, 1) == green);
  }
}

TEST_CASE_METHOD(FontFiles, "A damaged font is refused with its file and the cause") {
  CHECK_THAT(refusal(embedded::regular_font().substr(0, 50'000)),
             ContainsSubstring("bad.fnt") && ContainsSubstring("ends before its table"));
  CHECK_THAT(refusal(replaced(square_font(), "CFF ", "junk")), ContainsSubstring("font"));
  CHECK_THAT(refusal("wOF2 and so on"), ContainsSubstring("TTF or OTF"));
  CHECK_THAT(refusal("BMF\3 and so on"), ContainsSubstring("text or XML"));
  CHECK_THAT(refusal(text_bitmap_font), ContainsSubstring("letters & more.png"));
  CHECK_THAT(refusal(replaced(text_bitmap_font, "x=2", "x=-2")), ContainsSubstring("line 7: x is \"-2\""));
  CHECK_THAT(refusal(replaced(text_bitmap_font, "chars", "page id=1 file=b.png\nchars")),
             ContainsSubstring("more than one image"));
  CHECK_THAT(refusal(xml_bitmap_font.substr(0, xml_bitmap_font.find("</chars>"))), ContainsSubstring("cut short"));
}

}  // namespace
}  // namespace troupe::test
