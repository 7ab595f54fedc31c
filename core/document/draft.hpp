// Tries edits on a Model and takes them back, leaving a Change. Later edits see the earlier ones.
#pragma once

#include "core/document/change.hpp"
#include "core/document/model.hpp"

namespace troupe {

/// Checks nothing about meaning: that is for commands. Nothing else may use the Model while a Draft is open.
class Draft {
 public:
  /// No value leaves the key out.
  using Key = std::pair<std::string, std::optional<Json>>;
  struct Edit {
    const Record* record;
    std::vector<Key> keys;
  };

  explicit Draft(Model& model) : model_(model) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { restore_model(); }

  const Model& model() const { return model_; }

  const Record& create(const RecordId& id, const JsonObject& values);
  /// The first change to a `place` also writes down the reader's repairs.
  void set(std::vector<Edit> edits);
  void set(const Record& record, std::vector<Key> keys) { set({{&record, std::move(keys)}}); }
  void set(const Record& record, std::string_view key, std::optional<Json> value) {
    set(record, {{std::string(key), std::move(value)}});
  }
  /// Gives records their whole content at once, making those that are new. Without the key of its cells, a record keeps
  /// them.
  void replace(std::vector<Model::Write> writes);
  /// Writes the cells that are written in `patch`, if the record has a grid.
  void paint(const Record& record, const Grid& patch);

  /// Every record that it has made or written to.
  std::vector<const Record*> touched() const;

  /// Grows with what the draft has done over again. Writing each record once costs no more than the document is large,
  /// but a short plan can write the same ones endlessly. A unit is about a third of a microsecond.
  std::size_t rework() const { return rework_; }
  /// For a command that had to read this many records.
  void count_reads(std::size_t records) { rework_ += records / 2; }

  /// Restores the Model and returns what differed. Writes that changed nothing are left out.
  Change finish(std::string label);

 private:
  /// Of a record that had a grid when it was first touched.
  struct Canvas {
    /// The grid itself, which a change of kind would drop.
    std::shared_ptr<const Grid> grid;
    /// What each painted cell held at first.
    std::shared_ptr<Grid> painted_over;
  };
  RecordChange& touch(const RecordId& id);
  /// Notes what `write` is about to replace.
  Model::Write noted(Model::Write write);
  void write_down_repairs();
  void note_outcome(RecordChange& change) const;
  void restore_model();

  Model& model_;
  /// Until `finish`, each has only the first values of the keys that were written, sorted by key.
  std::vector<RecordChange> touched_;
  std::unordered_map<RecordId, Canvas> canvases_;
  std::unordered_map<RecordId, Json> repaired_places_;
  std::unordered_map<RecordId, std::size_t> index_;
  bool repairs_written_ = false;
  std::size_t rework_ = 0;
};

}  // namespace troupe
