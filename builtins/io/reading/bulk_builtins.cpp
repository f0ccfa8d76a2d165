// Reading many characters at once, for library(readutil). A byte counts as a character.
#include "builtins/io/arguments.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

InputStream::Guard textGuard(Context& context) {
  return [limit = textLimit(context)](std::size_t bytes) {
    if (bytes > limit) throw std::bad_alloc();
  };
}

std::u32string charactersOfText(Store& store, Cell term) {
  const std::string text = requireText(store, term);
  std::u32string characters;
  for (std::string_view rest = text; !rest.empty();) characters += syntax::takeCharacter(rest);
  return characters;
}

std::size_t expectCharacterCount(Store& store, Cell term) {
  if (expectInteger(store, term) >= 0 && !term.isSmallInteger()) {
    representationError(store, "size_t");
  }
  return expectNatural(store, term);
}

std::string_view withoutPadding(std::string_view text, std::u32string_view padding) {
  const auto isPadding = [padding](std::string_view from) {
    return padding.find(syntax::firstCharacter(from).code) != std::u32string_view::npos;
  };
  while (!text.empty() && isPadding(text)) syntax::takeCharacter(text);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && syntax::isContinuationByte(text[last])) --last;
    if (!isPadding(text.substr(last))) break;
    text = text.substr(0, last);
  }
  return text;
}

// '$read_text'(+Stream, ?Most, -String): all that is left, if Most is unbound.
bool readText(Context& context, const Cell* arguments) {
  const bool isWhole = arguments[1].isVariable();
  const std::size_t most = isWhole ? SIZE_MAX : expectNatural(context, arguments[1]);
  return consuming(context, arguments[0], Content::Either, [&](OpenStream& open) {
    const std::string text = reading(context, open, [&](InputStream& input) {
      return input.getText(most, {}, textGuard(context));
    });
    return context.unify(arguments[2], textAs(context, text, stringFormOf(context)));
  });
}

// '$read_field'(+Stream, +Separators, +Padding, -End, -String)
bool readField(Context& context, const Cell* arguments) {
  const std::u32string stops = charactersOfText(context, arguments[1]);
  const std::u32string padding = charactersOfText(context, arguments[2]);
  return consuming(context, arguments[0], Content::Text, [&](OpenStream& open) {
    const auto [text, end] = reading(context, open, [&](InputStream& input) {
      std::string field = input.getText(SIZE_MAX, stops, textGuard(context));
      return std::pair(std::move(field), input.get());
    });
    const std::string_view field = withoutPadding(text, padding);
    return context.unify(arguments[3], Cell::integer(end)) &&
           context.unify(arguments[4], textAs(context, field, stringFormOf(context)));
  });
}

bool peekString(Context& context, const Cell* arguments) {
  const std::size_t most = expectCharacterCount(context, arguments[1]);
  return consuming(context, arguments[0], Content::Either, [&](OpenStream& open) {
    const std::string text = reading(context, open, [&](InputStream& input) {
      return input.peekText(most, readingGuard(context, open));
    });
    return context.unify(arguments[2], textAs(context, text, stringFormOf(context)));
  });
}

template <syntax::QuotedAs form>
bool readPending(Context& context, const Cell* arguments) {
  return consuming(context, arguments[0], Content::Either, [&](OpenStream& open) {
    const std::string text =
        reading(context, open, [](InputStream& input) { return input.getPending(); });
    return context.unify(arguments[1], textAs(context, text, form, arguments[2])) &&
           (!text.empty() || context.unify(arguments[2], kNil));
  });
}

// '$read_block'(+Stream, -String): some of what has arrived, and nothing only at the end.
bool readBlock(Context& context, const Cell* arguments) {
  // As a list, it stays in the processor's cache.
  constexpr std::size_t kBlockBytes = 4096;
  return consuming(context, arguments[0], Content::Either, [&](OpenStream& open) {
    const std::string text = reading(context, open, [&](InputStream& input) {
      if (input.unread().empty()) input.fill();
      const std::string_view all = input.unread();
      const bool isBinary = input.options().binary;
      std::size_t size = std::min(all.size(), kBlockBytes);
      while (!isBinary && size < all.size() && syntax::isContinuationByte(all[size])) ++size;
      std::string block = isBinary ? textOfBytes(all.substr(0, size)) : std::string(all, 0, size);
      if (size != 0) input.consume(size);
      return block;
    });
    return context.unify(arguments[1], makeString(context, text));
  });
}

constexpr Builtin kBulkTable[] = {
    {"$read_block", 2, Effect::Streams, readBlock},
    {"$read_text", 3, Effect::Streams, readText},
    {"$read_field", 5, Effect::Streams, readField},
    {"peek_string", 3, Effect::Streams, peekString,
     "peek_string(+Stream, +Length, -Atom): At most Length characters that would be read next."},
    {"read_pending_codes", 3, Effect::Streams, readPending<syntax::QuotedAs::Codes>,
     "read_pending_codes(+Stream, -Codes, ?Tail): Reads what has arrived; at the end both are []."},
    {"read_pending_chars", 3, Effect::Streams, readPending<syntax::QuotedAs::Chars>,
     "read_pending_chars(+Stream, -Chars, ?Tail): As read_pending_codes/3, for characters."},
};

}  // namespace

BuiltinTable bulkInputBuiltins() { return kBulkTable; }

}  // namespace orrery
