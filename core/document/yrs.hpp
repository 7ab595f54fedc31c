// y-crdt's C interface with owners for its handles, and the conversion between its values and JSON.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"

extern "C" {
#include <libyrs.h>
}

namespace troupe::yrs {

template <auto release>
struct Release {
  void operator()(auto* handle) const { release(handle); }
};
using Doc = std::unique_ptr<YDoc, Release<ydoc_destroy>>;
/// Commits when it goes, which is when observers run.
using Transaction = std::unique_ptr<YTransaction, Release<ytransaction_commit>>;
using Output = std::unique_ptr<YOutput, Release<youtput_destroy>>;

struct InnerMap {
  const Branch* map;
  std::string_view key;
};
/// The values of a shared map that are shared maps, in no order. Good until the document changes.
std::vector<InnerMap> inner_maps(const Branch* map);

Json number_to_json(double number);
Json bytes_to_json(ByteView bytes);

/// The value in canonical form. Binary data reads as `{"$bytes": base64}`, shared types as their content, and whatever
/// else JSON cannot hold, or that lies more than `depth` levels down, as null.
Json to_json(const YOutput& value, YTransaction* transaction, std::size_t depth);

/// The same for the keys of a shared map that are `wanted`, with `depth` levels in each value.
JsonObject map_to_json(const Branch* map, YTransaction* transaction, std::size_t depth,
                       const std::function<bool(std::string_view key)>& wanted);

/// Owns the memory that its inputs point at. They also point into the JSON, which must outlive them.
class Inputs {
 public:
  YInput from_json(const Json& value);

 private:
  std::deque<std::vector<YInput>> lists_;
  std::deque<std::vector<char*>> keys_;
  std::deque<Bytes> blobs_;
};

}  // namespace troupe::yrs
