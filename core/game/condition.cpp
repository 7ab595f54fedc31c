#include "core/game/condition.hpp"

#include "core/base/text.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/runtime/scenes.hpp"

namespace troupe::runtime {
namespace {

/// Longer ones first.
constexpr std::array<Text, 7> signs{">=", "<=", "!=", "==", "=", ">", "<"};

/// Without spaces or quotes around it.
Text bare(Text text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == Text::npos) return {};
  text = text.substr(first, text.find_last_not_of(" \t") - first + 1);
  const bool quoted = text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

bool is_called(const Record& record, Text name) { return record.id.text() == name || record.title() == name; }

/// Whether it, or something above it, has this id or name.
bool is_within(const Object* object, Text name) {
  for (; object != nullptr; object = object->parent) {
    if (is_called(*object->record, name)) return true;
  }
  return false;
}

Result<> check_name(const Model& project, Text name, Text what, const std::function<bool(const Record&)>& counts) {
  std::vector<Text> names;
  bool found = false;
  project.walk_live([&](const Record& record) {
    if (found || !counts(record)) return;
    found = is_called(record, name);
    names.push_back(record.title());
  });
  if (found) return {};
  if (names.empty()) return fail("{} is no {}: the project has none.", in_quotes(name), what);
  return fail("No {} has the id or name {}. The nearest is {}.", what, in_quotes(name),
              in_quotes(nearest(name, names)));
}

bool compares(const Json& value, Text sign, const std::string& other) {
  const Result<Json> parsed = parse_json(other);
  const auto wanted = parsed ? as_number(&*parsed) : std::nullopt;
  if (const auto number = as_number(&value); number && wanted) {
    if (sign == "!=") return *number != *wanted;
    return (sign.contains('=') && *number == *wanted) || (sign.contains('<') && *number < *wanted) ||
           (sign.contains('>') && *number > *wanted);
  }
  if (value.is_null() || sign.contains('<') || sign.contains('>')) return false;
  const bool equal = value == Json(other) || (parsed && canonical(value) == canonical(*parsed));
  return equal != (sign == "!=");
}

}  // namespace

Object* Sought::in(const World& world) {
  if (Object* kept = world.find(found_)) return kept;
  const Serial from = std::exchange(found_, Serial::none) == Serial::none ? searched_up_to_ : Serial::none;
  const auto& objects = world.objects();
  searched_up_to_ = objects.back()->serial;
  const auto found = std::find_if(
      std::ranges::upper_bound(objects, from, {}, &Object::serial), objects.end(),
      [&](const Object* object) { return object->parent != nullptr && is_called(*object->record, name_); });
  if (found == objects.end()) return nullptr;
  Object& mover = mover_of(**found);
  found_ = mover.serial;
  return &mover;
}

Result<> check_object_name(const Model& project, std::string_view name) {
  if (name.starts_with("spawn-") || project.find_live(RecordId(name.substr(0, name.find('.')))) != nullptr) return {};
  return check_name(project, name, "object",
                    [](const Record& record) { return record.is(Family::object) || record.is("prefab"); });
}

Result<> StopCondition::read_comparison(std::string_view left, const Model& project) {
  if (left == "scene") {
    test_ = Test::scene;
    if (sign_.contains('<') || sign_.contains('>')) return fail("A scene is compared with = or !=.");
    return check_name(project, other_, "scene", [](const Record& record) { return record.is(Family::scene); });
  }
  key_ = left;
  const Result<> variable = check_name(
      project, left, "variable", [](const Record& record) { return record.is("variable") || record.is("machine"); });
  const std::size_t dot = left.rfind('.');
  if (variable || dot == Text::npos) return variable;
  object_.emplace(bare(left.substr(0, dot)));
  key_ = left.substr(dot + 1);
  return check_object_name(project, object_->name());
}

Result<StopCondition> StopCondition::parse(std::string_view text, const Model& project) {
  StopCondition condition;
  condition.text_ = text;
  const auto checked = [&](const Result<>& names) -> Result<StopCondition> {
    if (!names) return fail("In the condition {}: {}", in_quotes(text), names.error().message);
    return std::move(condition);
  };
  if (constexpr Text start = "log has "; text.starts_with(start)) {
    condition.test_ = Test::log;
    condition.other_ = bare(text.substr(start.size()));
    return condition;
  }
  if (constexpr Text end = " gone"; text.ends_with(end)) {
    condition.test_ = Test::gone;
    return checked(
        check_object_name(project, condition.object_.emplace(bare(text.substr(0, text.size() - end.size()))).name()));
  }
  if (constexpr Text word = " touches "; text.contains(word)) {
    condition.test_ = Test::touches;
    condition.key_ = bare(text.substr(0, text.find(word)));
    condition.other_ = bare(text.substr(text.find(word) + word.size()));
    return checked(check_object_name(project, condition.key_).and_then([&] {
      return check_object_name(project, condition.other_);
    }));
  }
  for (const Text sign : signs) {
    const std::size_t at = text.find(sign);
    if (at == Text::npos) continue;
    condition.sign_ = sign;
    condition.other_ = bare(text.substr(at + sign.size()));
    return checked(condition.read_comparison(bare(text.substr(0, at)), project));
  }
  return fail("{} is no condition. Write one such as {}.", in_quotes(text), help);
}

Json StopCondition::value_in(const World& world) {
  if (!object_) {
    const Json all = world.behaviours().variables();
    const Json* value = member(all, key_);
    return value != nullptr ? *value : Json();
  }
  const Object* object = object_->in(world);
  if (object == nullptr) return nullptr;
  if (key_ == "x" || key_ == "y") return key_ == "x" ? object->world().origin.x : object->world().origin.y;
  if (key_ == "vx" || key_ == "vy") {
    const Json velocity = world.get(*object, "velocity");
    return velocity.is_array() ? velocity.at(key_ == "vx" ? 0 : 1) : Json();
  }
  Json value = world.get(*object, key_);
  if (value.is_null()) value = world.behaviours().variable(*object, key_);
  return value.is_null() ? world.get(*object, std::string(custom_key_prefix) + key_) : value;
}

void StopCondition::see_touches(const World& world) {
  if (test_ != Test::touches) return;
  for (const Contact& contact : world.physics().contacts()) {
    if (contact.phase != Contact::Phase::began) continue;
    const Object* one = world.find(contact.self.collider);
    const Object* other = world.find(contact.other.collider);
    if ((is_within(one, key_) && is_within(other, other_)) || (is_within(other, key_) && is_within(one, other_)))
      touched_at_ = world.steps();
  }
}

bool StopCondition::holds(const World& world) {
  switch (test_) {
    case Test::scene:
      return std::ranges::any_of(world.scenes().running(), [&](const auto& scene) {
               return is_called(*scene->root->record, other_);
             }) != (sign_ == "!=");
    case Test::gone:
      return object_->in(world) == nullptr;
    case Test::touches:
      return touched_at_ == world.steps();
    case Test::log:
      for (const LogLine& line : world.log() | std::views::reverse) {
        if (line.text.contains(other_) && (line.step == world.steps() || line.count > 1)) return true;
        if (line.step != world.steps()) break;
      }
      return false;
    case Test::value:
      break;
  }
  return compares(value_in(world), sign_, other_);
}

}  // namespace troupe::runtime
