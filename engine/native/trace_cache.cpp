#include "engine/native/trace_cache.hpp"

#include <cstring>

#include "engine/machine/emulator/emulator.hpp"

namespace orrery::native {
namespace {

constexpr std::size_t kSpaceBytes = std::size_t{16} << 20;
constexpr std::size_t kMostOtherBytes = std::size_t{48} << 20;

std::uint64_t keyOf(const Instruction* instruction) {
  return std::bit_cast<std::uint64_t>(instruction);
}

void setNative(const Instruction& instruction, const void* code) {
  __atomic_store_n(const_cast<const void**>(&instruction.native), code, __ATOMIC_RELEASE);
}

}  // namespace

Signature Signature::meet(const Signature& other) const {
  Signature both{.continuation = continuation == other.continuation ? continuation : nullptr,
                 .aboveFence = aboveFence && other.aboveFence,
                 .shallow = shallow};
  for (std::size_t index = 0; index < x.size(); ++index) {
    const Fact& mine = x[index];
    const Fact& theirs = other.x[index];
    both.x[index] = {static_cast<TypeSet>(mine.types | theirs.types),
                     mine.unbound && theirs.unbound, mine.young && theirs.young,
                     mine.unboxed && theirs.unboxed};
  }
  return both;
}

std::unique_ptr<TraceCache> TraceCache::make(const Fragments& fragments) {
  std::unique_ptr<CodeSpace> space = CodeSpace::make(kSpaceBytes);
  if (!space) return nullptr;
  std::unique_ptr<TraceCache> cache(new TraceCache(fragments, std::move(space)));
  CodeSpace::Draft draft(cache->space());
  cache->table_ = draft.addCold(std::as_bytes(std::span(&fragments.table, 1)));
  return draft.commit() ? std::move(cache) : nullptr;
}

Address TraceCache::slotOf(Address Fragments::Table::*fragment) const {
  return reinterpret_cast<Address>(&(reinterpret_cast<const Fragments::Table*>(table_)->*fragment));
}

Exit& TraceCache::add(const Exit& exit) {
  bytes_ += sizeof exit;
  return *new (memory_.allocate(sizeof exit, alignof(Exit))) Exit(exit);
}

const std::byte* TraceCache::keep(std::span<const std::byte> bytes) {
  bytes_ += bytes.size();
  auto* copy = static_cast<std::byte*>(memory_.allocate(bytes.size(), 1));
  std::memcpy(copy, bytes.data(), bytes.size());
  return copy;
}

std::span<const Version> TraceCache::versionsAt(const Instruction* at) const {
  const auto found = versions_.find(keyOf(at));
  return found == versions_.end() ? std::span<const Version>() : found->second;
}

void TraceCache::add(const Version& version) {
  versions_[keyOf(version.at)].push_back(version);
  if (version.signature != Signature{}) return;
  setNative(*version.at, version.code);
  redirect(*version.at);
}

int TraceCache::countCopy(const Instruction* at, const Instruction* continuation) {
  return ++copies_[{keyOf(at), keyOf(continuation)}];
}

void TraceCache::bury(std::list<std::vector<Instruction>>& grave) {
  bytes_ += std::span(grave.front()).size_bytes();
  buried_.splice(buried_.end(), grave);
}

bool TraceCache::isFull() const { return bytes_ > kMostOtherBytes; }

void TraceCache::retire() {
  for (const auto& [key, versions] : versions_) {
    setNative(*std::bit_cast<const Instruction*>(key), fragments_.toEmulator);
  }
}

}  // namespace orrery::native
