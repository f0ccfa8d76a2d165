// The file of past queries, which any number of top levels may have in use at once.
//
// Each entry is one line, oldest first, with a zero byte for each line end inside it. Nothing else
// is escaped. The first release wrote plain lines and could write no zero byte, so its files are
// files of this format as they stand.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace orrery::repl {

/// The newest entries, up to `most` of them, oldest first. A file that has grown to twice as many
/// is cut down to those. A file that cannot be read has none.
std::vector<std::string> loadHistory(const std::string& path, std::size_t most);

/// Does nothing if the file cannot be written, which is no reason to stop a query.
void appendToHistory(const std::string& path, std::string entry);

}  // namespace orrery::repl
