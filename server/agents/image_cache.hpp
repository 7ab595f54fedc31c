// A project's decoded images, for screenshots, within a bound on memory.
#pragma once

#include <map>
#include <set>

#include "core/base/id.hpp"
#include "core/base/image.hpp"
#include "core/base/result.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

class ImageCache {
 public:
  /// The source for one picture. It blocks, and adds a sentence to `warnings` for each image that it cannot give.
  ImageSource source(Sql& sql, const ProjectId& project, std::set<std::string>& warnings);

 private:
  struct Entry {
    std::shared_ptr<const Image> image;
    /// The last picture that used it.
    std::uint64_t picture = 0;
  };
  Result<std::shared_ptr<const Image>> load(Sql& sql, const ProjectId& project, std::string_view hash);

  std::map<std::string, Entry, std::less<>> entries_;
  std::size_t pixels_ = 0;
  std::uint64_t picture_ = 0;
};

}  // namespace troupe::server
