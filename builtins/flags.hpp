// The Prolog flags that live nowhere else. Only Exclusive builtins change them, so any task may
// read them. The table in flags.cpp names them all.
#pragma once

#include <map>
#include <string>

#include "engine/terms/record.hpp"
#include "parser/dialect.hpp"

namespace orrery {

struct Flags {
  syntax::QuotedAs doubleQuotes = syntax::QuotedAs::Codes;
  syntax::QuotedAs backQuotes = syntax::QuotedAs::Codes;
  bool charConversion = false;
  bool debug = false;

  /// Made by create_prolog_flag/3. The atoms in the value are pinned.
  struct Created {
    Record value;
    std::string type;
    bool readOnly = false;
  };
  std::map<std::string, Created, std::less<>> created;
};

}  // namespace orrery
