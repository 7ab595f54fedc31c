#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/formats/image_file.hpp"
#include "server/agents/answers.hpp"
#include "server/store/files.hpp"

namespace troupe::server {
namespace {

/// Takes base64 as tools really write it: in a data URL, in lines, URL-safe, or with no padding.
Result<Bytes> decoded(std::string_view data) {
  if (data.starts_with("data:")) data.remove_prefix(data.find(',') + 1);
  std::string plain;
  plain.reserve(data.size() + 3);
  for (const char letter : data) {
    if (letter == '-' || letter == '_') {
      plain += letter == '-' ? '+' : '/';
    } else if (!std::string_view(" \t\r\n=").contains(letter)) {
      plain += letter;
    }
  }
  plain.append((4 - plain.size() % 4) % 4, '=');
  std::optional<Bytes> bytes = from_base64(plain);
  if (!bytes) return fail("\"data\" must be the bytes of a PNG or JPEG file in base64, and is not base64.");
  return std::move(*bytes);
}

/// The step that makes the texture, or gives the one in "replace" its new image.
Result<JsonObject> step_for(ToolCall& call, JsonObject values) {
  const auto replaced = call.record("replace");
  TROUPE_TRY(replaced);
  if (const Json* filter = call.argument("filter")) values[props::filter.key] = *filter;
  if (const Json* name = call.argument("name")) values[props::name.key] = *name;
  if (*replaced != nullptr) {
    if (!(*replaced)->is("texture"))
      return fail("\"replace\" must be the id of a texture, and {} is not one.", in_quotes((*replaced)->title()));
    return JsonObject{{"command", "set"}, {"id", (*replaced)->id.text()}, {"values", std::move(values)}};
  }
  const std::string_view name = text_at(call.arguments, "name", "Image");
  values[props::name.key] = FreeNames(call.mirror().value()->model().top_level()).take(name);
  return JsonObject{{"command", "create"}, {"as", "$texture"}, {"kind", "texture"}, {"values", std::move(values)}};
}

Result<JsonObject> upload_image(ToolCall& call) {
  const auto earlier = call.earlier();
  TROUPE_TRY(earlier);
  if (*earlier) return (*earlier)->answer.as_object();
  const Result<Bytes> bytes = decoded(text_at(call.arguments, "data"));
  TROUPE_TRY(bytes);
  const auto size =
      decode_image(*bytes).transform([](const Image& image) { return JsonArray{image.width, image.height}; });
  if (!size) return fail("\"data\" is not a usable image: {}", size.error().message);
  const std::string hash = sha256(*bytes);
  const Result<JsonObject> step = step_for(call, {{props::file.key, hash}, {props::texture_size.key, *size}});
  TROUPE_TRY(step);
  std::expected<void, protocol::Shortfall> added;
  TROUPE_TRY(call.while_allowed(
      [&] { added = store::add_file(call.sql, call.project(), hash, *bytes, call.caller.account); }));
  if (!added) return fail("{}", added.error().sentence("This image"));
  if (call.agent().role != protocol::AgentRole::editor) {
    return JsonObject{{"step", *step},
                      {"next", R"(The file is stored. Put this step in the plan that you propose with "edit".)"}};
  }
  auto prepare = [step = *step, size = *size](Document& document) -> Result<Prepared> {
    Result<Planned> planned = try_plan(document, plan_of(step));
    TROUPE_TRY(planned);
    const std::string id = planned->made.empty() ? std::string(text_at(step, "id")) : planned->made.front().text();
    return Prepared{std::move(planned->change), {{"texture", id}, {"size", size}}};
  };
  return call.commit({.listing = {.undoable = true}, .prepare = std::move(prepare)});
}

}  // namespace

Tool upload_image_tool() {
  return {
      "upload_image",
      "Upload an image",
      "Adds a PNG or JPEG to the project as a texture, and gives its id. To show it, create a sprite with that id as "
      "its `texture`. A proposer gets a step to put in its plan instead.",
      {{"data", Takes::text, true, "The file's bytes in base64, or a data URL."},
       {"name", Takes::text, false, "The texture's name."},
       {"filter", Takes::choice, false, "\"crisp\", the default, suits pixel art.", props::filters},
       {"replace", Takes::id, false, "A texture that gets this image and keeps its sprites, in place of a new one."},
       request_key_argument},
      upload_image,
      "Uploading an image",
      Tool::Effect::changes,
      protocol::AgentRole::proposer};
}

}  // namespace troupe::server
