#include "core/commands/validate.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"

namespace troupe {
namespace {

class Inspection {
 public:
  Inspection(const Model& model, const std::function<bool(std::string_view)>& has_file)
      : model_(model), has_file_(has_file) {}

  void inspect(const Record& record, std::size_t depth) {
    if (depth == limits::tree_depth) report(record, fmt::format("is deeper than the limit of {}", limits::tree_depth));
    check_place(record);
    if (record.kind == nullptr) {
      report(record, fmt::format("is of an unknown kind, {}", in_quotes(record.kind_name())));
      return;
    }
    for (const auto& [key, value] : record.values) {
      if (const Field* field = record.kind->field(key)) check_value(record, *field, value);
    }
    if (record.is("texture") && !record.values.contains(props::file.key)) report(record, "has no image file");
  }

  std::vector<Problem> problems;

 private:
  void report(const Record& record, std::string_view what) {
    problems.push_back({record.id, fmt::format("{} {}.", in_quotes(record.title()), what)});
  }

  void check_place(const Record& record) {
    const std::string where = record.parent != nullptr ? "under " + in_quotes(record.parent->title())
                              : record.lost()          ? "in Lost and found"
                                                       : "at the top level";
    if (record.repair == Repair::cycle) {
      report(record, "was inside itself, in a cycle of parents, so it shows " + where);
    } else if (record.repair == Repair::orphan) {
      report(record, "is an orphan: its parent is gone, so it shows " + where);
    } else if (record.lost()) {
      report(record, "is in no scene, so it shows " + where);
    } else if (record.is("reply")) {
      if (record.parent == nullptr || !record.parent->is("comment")) report(record, "is under no comment");
    } else if (record.kind != nullptr && record.parent != nullptr && record.parent->kind != nullptr) {
      if (!belongs_under(*record.kind, record.parent)) {
        report(record, fmt::format("is a {}, which does not belong {}", record.kind->name, where));
      }
    }
  }

  void check_value(const Record& record, const Field& field, const Json& value) {
    if (!field.accepts(value)) {
      report(record, fmt::format("has {} as its \"{}\", which must be {}, so the default is used",
                                 printable(to_text(value), 60), field.key, field.expectation()));
    } else if (field.type == ValueType::reference && value.is_string()) {
      // A comment outlives what it was about.
      if (record.is(Family::comment)) return;
      const Record* target = model_.find_live(RecordId(value.get_string()));
      if (target == nullptr || !target->fits(field)) {
        report(record, fmt::format("has a \"{}\" that is deleted, missing or not a {}", field.key, field.target));
      }
    } else if (field.type == ValueType::file && value.is_string() && !has_file_(value.get_string())) {
      report(record, fmt::format("names a file that the project does not hold, {}", value.get_string().c_str()));
    }
  }

  const Model& model_;
  const std::function<bool(std::string_view)>& has_file_;
};

}  // namespace

std::vector<Problem> validate(const Model& model, const std::function<bool(std::string_view)>& has_file) {
  Inspection inspection(model, has_file);
  for (const Record* top : model.top_level()) {
    walk(*top, [&](const Record& record, std::size_t depth) {
      inspection.inspect(record, depth);
      return true;
    });
  }
  return std::move(inspection.problems);
}

}  // namespace troupe
