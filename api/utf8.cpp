#include "api/utf8.hpp"

#include "api/orrery.hpp"
#include "parser/characters.hpp"
#include "parser/formatted.hpp"

namespace orrery::api {

std::string_view requireUtf8(std::string_view text, std::string_view what) {
  for (std::string_view rest = text; !rest.empty();) {
    const syntax::Character first = syntax::firstCharacter(rest);
    if (!first.wellFormed()) {
      const std::size_t offset = text.size() - rest.size();
      throw InvalidText(formatted("{} is not UTF-8: it has the byte 0x{:02X} at offset {}", what,
                                  std::uint32_t{first.code}, offset),
                        offset);
    }
    rest.remove_prefix(first.length);
  }
  return text;
}

}  // namespace orrery::api
