// One step of a plan while it runs: its arguments read as records, and the checks that commands share.
#pragma once

#include "core/commands/argument.hpp"
#include "core/commands/plan.hpp"

namespace troupe {

using Records = std::vector<const Record*>;

/// How many mistakes one answer names.
inline constexpr std::size_t most_faults = 6;

class Step {
 public:
  Step(Draft& draft, const Json& arguments, Planned& planned, const IdSource& new_id, const Signature& signature)
      : draft_(draft), arguments_(arguments), planned_(planned), new_id_(new_id), signature_(signature) {}

  const Signature& signature() const { return signature_; }
  Draft& draft() { return draft_; }
  const Model& model() const { return draft_.model(); }
  /// Null when the argument is left out or null.
  const Json* argument(std::string_view name) const;
  /// Empty when it is left out.
  Text text(std::string_view name) const { return read(argument(name), Property<Text>{}); }

  /// Whether the argument is there, if only as null.
  bool mentions(std::string_view name) const { return member(arguments_, name) != nullptr; }

  /// The live record that `id`, an id or an alias, names. `key` is for the error.
  Result<const Record*> resolve(std::string_view key, const Json& id) const;
  /// The id behind an alias; any other text is itself an id.
  RecordId id_of(std::string_view name) const;
  /// `key` with ids for the aliases in an override's path.
  std::string key_of(std::string_view key) const;
  /// The record in an argument; null when it is left out.
  Result<const Record*> record(std::string_view name) const;
  /// The records in a list, without repeats and without those that are under another of them.
  Result<Records> top_records(std::string_view name) const;

  /// Checks `values` against the record's kind, and writes them. A default, or null, leaves the key out. A wrong key or
  /// value is added to `faults`, and the step goes on, so that one answer can name several.
  Result<> assign(const Record& record, const Json& values);
  /// Any of these fails the plan.
  const std::vector<std::string>& faults() const { return faults_; }

  RecordId new_id() const;
  /// Writes the cells of `patch` as one stroke, which undo tells from every other.
  void paint(const Record& record, const Grid& patch);
  /// Call before copying. Other commands make no more than a plan spells out, but copies could exhaust memory.
  Result<> make_room_for_copies(std::size_t records, std::size_t bytes);
  /// Reports a record as made by this step. The first takes the step's alias.
  Result<> made(const Record& record);
  /// Gives a record the alias in the argument `name`, if there is one.
  Result<> name(std::string_view name, const Record& record);

 private:
  /// `beside` is all that is being set on the record.
  Result<std::optional<Json>> checked_value(const Record& record, std::string_view key, const Json& value,
                                            const Json& beside) const;
  Result<Json> checked_free_value(const Record& record, std::string_view key, const Json& value,
                                  const Json& beside) const;
  /// `value` as it is stored: with ids for aliases, and colours and hashes in lower case.
  Result<Json> stored_form(const Field& field, std::string_view key, const Json& value) const;
  void resolve_aliases(Json& value) const;

  Draft& draft_;
  const Json& arguments_;
  Planned& planned_;
  const IdSource& new_id_;
  const Signature& signature_;
  bool named_ = false;
  std::vector<std::string> faults_;
};

/// `"Crate"` for one record; else "3 objects", "2 scenes" and so on.
std::string subject(const Records& records);

/// Says that `key` is no property of `record`, and what to use instead.
std::unexpected<Error> unknown_key(const Record& record, std::string_view key);

/// Fails unless the records hold the values in the step's "expect". Defined in expect.cpp.
Result<> check_expectations(const Step& step);

}  // namespace troupe
