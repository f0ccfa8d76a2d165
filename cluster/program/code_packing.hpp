// Packs compiled code. Its operands are told apart by the table of instructions.
#pragma once

#include <functional>

#include "cluster/program/supplies.hpp"
#include "engine/program/rule_form.hpp"

namespace orrery::cluster {

/// Throws Unportable.
std::string packCode(const Code& code, const AtomTable& atoms);

struct CopiedCode {
  /// If the code has one, it points here.
  std::unique_ptr<RuleForm> form;
  /// It is yet to be made runnable.
  std::unique_ptr<Code> code;
};

CopiedCode unpackCode(std::string_view bytes, AtomTable& atoms, Directory& directory,
                      const std::function<const Builtin&(const RowName&)>& rowOf);

}  // namespace orrery::cluster
