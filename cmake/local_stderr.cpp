// Debian's libasmjit.a is compiled for executables, and takes `stderr` to be in its own module. The
// shared library is linked with --wrap=stderr, which makes that true by way of this copy.
#include <cstdio>

extern "C" {
extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = __real_stderr;
}
