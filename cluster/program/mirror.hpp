// A guest's side of supplies.hpp: its copy of as much of the program as its tasks have needed.
//
// Workers note what they lack, and wait. The courier asks the home for that, one request at a time,
// and installs what comes. What does not come is *refused*, and a task that needs it goes home.
#pragma once

#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "builtins/common/prolog_system.hpp"
#include "cluster/program/code_packing.hpp"
#include "cluster/program/guest_builtins.hpp"
#include "engine/machine/linker.hpp"

namespace orrery::cluster {

class Mirror final : public Directory, private Supplier, private Informant {
 public:
  explicit Mirror(PrologSystem& guest);
  /// No task may be running.
  ~Mirror();
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;

  // For the courier.

  Version version() const { return version_; }
  /// Whether it has all that an image needs. If not, it wants the rest.
  bool has(std::string_view needs, Version version);
  bool isAsking() const { return asked_.has_value(); }
  /// Packed Wants, if there are any. Must not be asking.
  std::optional<std::string> ask();
  /// The home has not looked at the request.
  void askAgain() { asked_.reset(); }
  /// Calls the function first if the version is new. It must end all tasks.
  void install(std::string_view supply, const std::function<void()>& endTasks);
  /// A newer task may be allowed to read what an older one was not.
  void forgetRefusals();
  /// Call before atoms are collected. No task may be running, and it must not be asking.
  void forgetQuestions();

  Serial serialOf(Code& code) override { return *code.serial; }
  const Code& codeOf(Serial serial) const override { return *codes_.at(serial).code; }
  Predicate& slotOf(const SlotName& name) override;

 private:
  using QuestionKey = std::pair<const Builtin*, std::string>;
  static QuestionKey keyOf(const Builtin& row, const Record& arguments);

  Predicate& require(Atom module, Cell functor) override;
  void requireGlobal(Atom key) override;
  const Record& answerTo(const Builtin& row, const Record& arguments) override;
  void forEachRecord(const RecordVisitor& visit) const override;

  Predicate* prepared(SlotKey key) const;
  bool isFresh(SlotKey table) const;
  void takeBack(const Supply& supply);
  void declare(const Declaration& declaration);
  void addCode(Serial serial, std::string_view bytes);
  void change(const TableChanges& changes);
  void noteRefusals(const Wants& asked);

  PrologSystem& guest_;
  GuestBuiltins builtins_;
  Version version_ = 0;
  std::unordered_map<Serial, CopiedCode> codes_;
  /// Those that have been brought up to date in this version.
  std::unordered_set<const Predicate*> freshTables_;
  /// A key is added only while no task runs.
  std::unordered_map<Atom, std::atomic<bool>> isGlobalFresh_;
  std::optional<Wants> asked_;
  /// It has an image of a version that it has yet to hear of.
  bool isBehind_ = false;

  /// Guards the rest, which the workers use.
  std::mutex mutex_;
  Wants wanted_;
  std::vector<SlotKey> refusedSlots_;
  std::vector<Atom> refusedGlobals_;
  /// An absent answer has been refused.
  std::map<QuestionKey, std::optional<Record>> answers_;
};

}  // namespace orrery::cluster
