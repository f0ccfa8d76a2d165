// The forms in which studies are presented. docs/lab.md describes each.
#pragma once

#include "repl/lab/study.hpp"

namespace orrery::repl::lab {

/// Gives a report to a file, a piece at a time.
using Writer = std::function<void(std::string_view)>;
using Report = void(const Writer& write, const Plan& plan, std::span<const Study> studies);

Report writeText;
Report writeCsv;
Report writeJson;
Report writeTrace;
Report writePage;
Report writePicture;

}  // namespace orrery::repl::lab
