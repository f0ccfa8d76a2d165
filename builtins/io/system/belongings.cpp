#include "builtins/io/system/belongings.hpp"

#include <unistd.h>

#include "builtins/common/prolog_system.hpp"

namespace orrery {

void TemporaryFiles::add(Context& context, const std::string& path) {
  constexpr std::size_t kEntryBytes = 128;
  Budget& storage = context.prolog().storage;
  try {
    context.requireRoom(storage, [&] { return kEntryBytes + path.size(); });
    Entry& entry = files_.try_emplace(path, storage).first->second;
    entry.maker = ::getpid();
    entry.charge.set(kEntryBytes + path.size());
  } catch (const std::bad_alloc&) {
    ::unlink(path.c_str());
    throw;
  }
}

void TemporaryFiles::deleteAll() {
  for (const auto& [path, entry] : files_) {
    if (entry.maker == ::getpid()) ::unlink(path.c_str());
  }
  files_.clear();
}

void Children::add(std::unique_ptr<Child> child) {
  std::erase_if(running_, [](Child* other) { return other->hasEnded(); });
  const pid_t id = child->id();
  running_.push_back((all_[id] = std::move(child)).get());
}

Child* Children::find(pid_t id) const {
  const auto found = all_.find(id);
  return found == all_.end() ? nullptr : found->second.get();
}

void Children::remove(pid_t id) {
  std::erase(running_, find(id));
  all_.erase(id);
}

}  // namespace orrery
