// The settings of a thread that change what arithmetic and the C library do.
#pragma once

#include <cfenv>
#include <clocale>
#include <cstdint>

namespace orrery {

/// Traps, the direction of rounding, and flush-to-zero. Reading them costs a few cycles on x86-64.
class FloatModes {
 public:
#if defined(__x86_64__)
  static FloatModes current() {
    FloatModes modes;
    asm volatile("fnstcw %0" : "=m"(modes.x87_));
    modes.sse_ = __builtin_ia32_stmxcsr() & ~kRaisedFlags;
    return modes;
  }

  /// The x87 unit would trap at once for a flag that was raised while its trap was off.
  void apply() const {
    asm volatile("fnclex; fldcw %0" : : "m"(x87_) : "memory");
    __builtin_ia32_ldmxcsr(sse_ | (__builtin_ia32_stmxcsr() & kRaisedFlags));
  }

  bool operator==(const FloatModes&) const = default;

 private:
  static constexpr std::uint32_t kRaisedFlags = 0x3F;

  std::uint32_t sse_ = 0x1F80;
  std::uint16_t x87_ = 0x37F;
#else
  static FloatModes current() {
    FloatModes modes;
    modes.isDefault_ = false;
    std::fegetenv(&modes.environment_);
    return modes;
  }

  void apply() const { std::fesetenv(isDefault_ ? FE_DFL_ENV : &environment_); }

  /// An environment is opaque, so it is taken to differ.
  bool operator==(const FloatModes& other) const { return isDefault_ && other.isDefault_; }

 private:
  bool isDefault_ = true;
  std::fenv_t environment_{};
#endif
};

/// As constructed, those that a thread of a C program starts with.
struct ThreadModes {
  /// What Orrery's own code runs under: IEEE 754's defaults, and the C locale.
  static ThreadModes standard() {
    static const locale_t kPlain = ::newlocale(LC_ALL_MASK, "C", nullptr);
    return {{}, kPlain};
  }

  /// Puts these in force on the calling thread, and gives those that were.
  ThreadModes install() const {
    const ThreadModes before{FloatModes::current(), ::uselocale(locale)};
    if (floats != before.floats) floats.apply();
    return before;
  }

  bool operator==(const ThreadModes&) const = default;

  FloatModes floats;
  locale_t locale = LC_GLOBAL_LOCALE;
};

/// Calls a function under the standard modes. It is never inlined, because a compiler feels free to
/// move arithmetic across a change of modes.
template <class Function>
auto withStandardModes(Function function) {
  struct Restorer {
    ~Restorer() { before.install(); }
    ThreadModes before;
  } const restorer{ThreadModes::standard().install()};
  auto(*const volatile call)(Function&) = +[](Function& inner) { return inner(); };
  return call(function);
}

}  // namespace orrery
