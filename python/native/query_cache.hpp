// The queries that an engine has read lately, by their text.
#pragma once

#include <unordered_map>

#include "api/orrery.hpp"

namespace orrery::python {

class QueryCache {
 public:
  /// A copy, since running the query may empty the cache.
  PreparedQuery prepare(Engine& engine, std::string_view text) {
    if (text.size() > kLongestText) return engine.prepare(text);
    if (engine.syntaxVersion() != syntaxVersion_) {
      syntaxVersion_ = engine.syntaxVersion();
      queries_.clear();
    }
    if (const auto known = queries_.find(text); known != queries_.end()) return known->second;
    if (queries_.size() == kMostQueries) queries_.clear();
    return queries_.emplace(text, engine.prepare(text)).first->second;
  }

 private:
  static constexpr std::size_t kMostQueries = 1024;
  static constexpr std::size_t kLongestText = 4096;

  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, PreparedQuery, Hash, std::equal_to<>> queries_;
  std::uint64_t syntaxVersion_ = 0;
};

}  // namespace orrery::python
