#pragma once

#include <cstddef>
#include <optional>

namespace orrery {

/// Address space whose pages are committed when first touched. It may move when resized.
class Region {
 public:
  explicit Region(std::size_t bytes);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  /// Keeps the contents that still fit. Throws std::bad_alloc and changes nothing on failure.
  void resize(std::size_t bytes);

  void swap(Region& other) noexcept;
  /// Commits the pages between two offsets now, where the system can, which is cheaper than one at
  /// a time.
  void commit(std::size_t from, std::size_t to);

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  std::byte* data_;
  std::size_t size_;
};

/// For untouched memory that will be read at random. It does nothing for less than a huge page.
void preferHugePages(void* start, std::size_t bytes);

/// Address space that is held back, so that a program can still handle the error when the system
/// refuses memory.
class Reserve {
 public:
  Reserve() { restore(); }

  void release() { region_.reset(); }
  /// Does nothing until the system has plenty again.
  void restore() noexcept;

 private:
  std::optional<Region> region_;
};

}  // namespace orrery
