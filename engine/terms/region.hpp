#pragma once

#include <cstddef>

namespace orrery {

/// Address space whose pages are committed when first touched. It may move when resized. It need
/// not start as zeros, since the process keeps a few that were never resized for the next engine.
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
  bool wasResized_ = false;
};

/// For untouched memory that will be read at random. It does nothing for less than a huge page.
void preferHugePages(void* start, std::size_t bytes);

/// Address space that the process holds back, so that a program can still handle the error when the
/// system refuses memory. Any thread may call these.
struct Reserve {
  static void release() noexcept;
  /// Does nothing until the system has plenty again.
  static void restore() noexcept;
};

}  // namespace orrery
