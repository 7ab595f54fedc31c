#include "core/formats/sound_import.hpp"

#include "core/formats/text_file.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe {

Result<> import_sound(Bytes bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const auto samples = decode_sound(bytes);
  if (!samples) return fail_in(path, samples.error().message);
  TROUPE_TRY(builder.progress(0.9));
  const auto hash = builder.add_file(std::move(bytes));
  if (!hash) return fail_in(path, hash.error().message);
  builder.add_asset("sound", path.stem().string(),
                    {{props::sound_file.key, *hash}, {props::sound_length.key, samples->seconds()}}, {path});
  return {};
}

}  // namespace troupe
