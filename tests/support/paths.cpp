#include "tests/support/paths.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "tests/support/skip.hpp"

namespace orrery::test {

namespace fs = std::filesystem;

std::string orreryExecutable() { return ORRERY_BINARY_DIR "/orrery"; }

std::string sourcePath(std::string_view relative) { return fs::path(ORRERY_SOURCE_DIR) / relative; }

bool hasFormats() { return fs::exists(sourcePath("builtins/formats")); }

bool hasTabling() { return fs::exists(sourcePath("builtins/tabling")); }

bool hasConstraints() { return fs::exists(sourcePath("builtins/constraints")); }

bool callsAbsentTabling(std::string_view library) {
  return !hasTabling() && (library == "lab" || library == "listing" || library == "tracer" ||
                           library == "tracer_ports");
}

std::optional<std::string> sharedPathOrSkip(std::string_view relative) {
  const char* chosen = std::getenv("ORRERY_SHARED");
  const std::string path =
      fs::absolute(chosen != nullptr ? chosen : sourcePath("../shared")) / relative;
  if (fs::exists(path)) return path;
  reportSkipped(path + " is absent");
  return std::nullopt;
}

std::string readFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> fileStems(const std::string& folder, std::string_view extension) {
  std::vector<std::string> stems;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension) stems.push_back(entry.path().stem());
  }
  std::sort(stems.begin(), stems.end());
  return stems;
}

ScratchFolder::ScratchFolder() : path_(fs::temp_directory_path() / "orrery-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view text) const {
  const fs::path path = fs::path(path_) / name;
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) throw std::runtime_error("cannot write " + path.string());
  return path;
}

}  // namespace orrery::test
