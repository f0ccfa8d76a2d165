// The Prolog flags that live nowhere else. Only Exclusive builtins change flags, so any task may
// read them. The table in builtins/system/flags.cpp names them all.
#pragma once

#include <map>
#include <string>

#include "engine/terms/record.hpp"

namespace orrery {

struct Flags {
  bool debug = false;
  /// How many subterms of an answer the top level shows; 0 for all.
  std::int64_t answerSize = 200;

  /// Made by create_prolog_flag/3. The atoms in the value are pinned.
  struct Created {
    Record value;
    std::string type;
    bool readOnly = false;
  };
  std::map<std::string, Created, std::less<>> created;
};

}  // namespace orrery
