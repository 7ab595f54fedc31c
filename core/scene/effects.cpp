#include "core/scene/effects.hpp"

#include "core/art/effects/formula.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe {
namespace {

constexpr double widest_padding = 512;

/// A running game may name it, and what is stored goes by its id.
const Json* value_for(const art::Formula::Parameter& parameter, const Values& user) {
  const Json* named = user.find(std::string(value_prefix) + parameter.name);
  return named != nullptr ? named : user.find(std::string(value_prefix) + parameter.id.text());
}

}  // namespace

void EffectShelf::look_again() {
  std::erase_if(compiled_, [](auto& entry) { return !std::exchange(entry.second.current, false); });
}

std::shared_ptr<const Effect> EffectShelf::effect(const Model& model, const RecordId& id, std::string_view kind,
                                                  const Values* user, const KeysOver& over) {
  const Record* asset = id ? model.find_live(id) : nullptr;
  if (asset == nullptr || !asset->is(kind)) return nullptr;
  Compiled& compiled = compiled_[id];
  if (!std::exchange(compiled.current, true)) {
    compiled.effects.clear();
    // A graph that names a missing texture may be mended by an edit of another asset.
    if (const std::uint64_t stamp = stamp_of(*asset, over);
        std::exchange(compiled.stamp, stamp) != stamp || compiled.formula == nullptr) {
      auto made = art::compile(model, *asset, over);
      compiled.formula = made ? std::make_shared<const art::Formula>(*std::move(made)) : nullptr;
    }
  }
  if (compiled.formula == nullptr) return nullptr;

  const art::Formula& formula = *compiled.formula;
  std::pair values{formula.uniforms, formula.textures};
  for (const art::Formula::Parameter& parameter : formula.parameters) {
    if (const Json* value = user != nullptr ? value_for(parameter, *user) : nullptr)
      art::set_parameter(parameter, *value, values.first, values.second);
  }
  if (compiled.effects.size() > 2 * compiled.effects_when_swept) {
    std::erase_if(compiled.effects, [](const auto& entry) { return entry.second.expired(); });
    compiled.effects_when_swept = compiled.effects.size();
  }
  std::weak_ptr<const Effect>& shared = compiled.effects[values];
  if (auto known = shared.lock()) return known;
  Effect made{compiled.formula, std::move(values.first)};
  for (const RecordId& texture : values.second)
    made.textures.push_back(texture ? std::optional(reel_of(model, texture, {}, over, nullptr, &art_)) : std::nullopt);
  const double padding = kind == "shader" ? art::Evaluator(formula.settings, made.uniforms).result(0)[0] : 0;
  made.padding = padding > 0 ? std::ceil(std::min(padding, widest_padding)) : 0;
  auto kept = std::make_shared<const Effect>(std::move(made));
  shared = kept;
  return kept;
}

std::shared_ptr<const Emitter> EffectShelf::emitter(const Model& model, const Values& user, const KeysOver& over) {
  const RecordId id = user.get(props::particles);
  Emitter made{effect(model, id, "particles", &user, over)};
  if (made.effect == nullptr) return nullptr;
  const Values asset(*model.find(id), over);
  made.emission = art::Emission::of(*made.effect->formula, made.effect->uniforms);
  made.reach = art::reach_of(*made.effect->formula, made.effect->uniforms);
  made.seed = static_cast<float>(std::floor(user.get(props::seed)));
  made.prewarm = user.stated(props::prewarm).value_or(asset.get(props::prewarm));
  made.pace = user.stated(props::particle_pace).value_or(asset.get(props::particle_pace));
  made.since = user.get(props::emitting_since);
  if (!user.get(props::emitting)) made.until = user.stated(props::emitted_until).value_or(-made.until);
  return std::make_shared<const Emitter>(std::move(made));
}

}  // namespace troupe
