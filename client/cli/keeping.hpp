// The commands for snapshots, the trash and usage.
#pragma once

#include "client/cli/command.hpp"
#include "client/link/keeping_api.hpp"

namespace troupe::cli {

struct KeepingArguments {
  /// By id or name.
  std::string snapshot;
  std::string other_snapshot;
  std::string record;
  std::vector<std::string> records;
  bool all = false;
  client::Cleanup cleanup;
};

/// What each of them is given.
struct KeepingCall {
  client::Api api;
  ProjectId project;
  const Arguments& common;
  const KeepingArguments& own;
};

// snapshots.cpp
Outcome<> create_snapshot(const KeepingCall& call);
Outcome<> list_snapshots(const KeepingCall& call);
Outcome<> rename_snapshot(const KeepingCall& call);
Outcome<> delete_snapshot(const KeepingCall& call);
Outcome<> compare_snapshot(const KeepingCall& call);
Outcome<> restore_snapshot(const KeepingCall& call);
Outcome<> export_snapshot(const KeepingCall& call);

// reading.cpp
/// `troupe export` of these records, or with none of the project as it is.
Outcome<> export_version(const Arguments& arguments, const JsonObject* version);

// space.cpp
Outcome<> show_usage(const KeepingCall& call);
Outcome<> clean_up(const KeepingCall& call);
Outcome<> list_deleted(const KeepingCall& call);
Outcome<> restore_deleted(const KeepingCall& call);

}  // namespace troupe::cli
