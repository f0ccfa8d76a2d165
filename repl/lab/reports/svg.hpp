// The pieces that the lab's plots are made of. A style sheet in page.cpp colours them.
#pragma once

#include <algorithm>
#include <string>

#include "parser/formatted.hpp"
#include "repl/cutting.hpp"

namespace orrery::repl::lab {

/// Of the area inside the axes, whose top left corner is the origin.
inline constexpr double kWidth = 510;
/// Below that area, for the numbers and the title of the axis.
inline constexpr double kAxisRoom = 36;

/// Any text as markup, cut short if it is very long.
inline std::string escaped(std::string_view text) {
  constexpr std::size_t kLongestText = 1000;
  std::string safe;
  for (const char byte : startOf(text, kLongestText)) {
    switch (byte) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += byte;
    }
  }
  return text.size() > kLongestText ? safe + "..." : safe;
}

/// For the nth series or worker. Steps of the golden angle keep any few hues apart. After
/// eight they come close again, so the lightness changes.
inline std::string colourOf(std::size_t index) {
  return formatted("hsl({},62%,{}%)", (215 + index * 275 / 2) % 360, 28 + (index / 8 + 1) % 3 * 16);
}

/// The text is markup.
inline std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return formatted(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

inline std::string axisTitles(double height, std::string_view across, std::string_view up) {
  return label(kWidth / 2, height + 32, "middle", across) + "<g transform=\"rotate(-90)\">" +
         label(-height / 2, -29, "middle", up) + "</g>";
}

struct Drawing {
  std::string body;
  /// From the origin to its lowest part.
  double height = 0;

  /// As an element of a page.
  std::string framed(std::string_view kind, std::string_view description) const {
    return formatted(
        "<svg class=\"{}\" role=\"img\" aria-label=\"{}\" viewBox=\"-40 -10 {} {}\">{}</svg>\n",
        kind, description, kWidth + 66, height + 14, body);
  }

  std::string asFile(std::string_view style) const {
    return formatted(R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif"
 width="{0}" height="{1}" viewBox="-46 -14 {0} {1}">
<style>{2}</style>
<rect x="-46" y="-14" width="{0}" height="{1}" fill="#fff"/>
{3}</svg>
)",
                     kWidth + 64, height + 22, style, body);
  }
};

}  // namespace orrery::repl::lab
