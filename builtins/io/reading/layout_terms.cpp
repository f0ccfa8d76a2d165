#include "builtins/io/reading/layout_terms.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "builtins/io/arguments.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

// Goes through the places in their order, with a stack of those that are finished.
class PlaceBuilder {
 public:
  PlaceBuilder(Store& store, const syntax::SyntaxTree& tree, std::uint64_t characters)
      : store_(store), tree_(tree) {
    for (const char byte : tree.layout->source) {
      charactersBefore_.push_back(characters);
      if (!syntax::isContinuationByte(byte)) ++characters;
    }
    charactersBefore_.push_back(characters);
  }

  Cell build() {
    std::vector<Part> finished;
    for (const syntax::Place& place : tree_.layout->places) {
      const std::span parts = std::span(finished).last(place.parts);
      // An infix or postfix operator comes after its first operand.
      const std::uint32_t from =
          parts.empty() ? place.token.offset : std::min(place.token.offset, parts.front().from);
      const Part whole{termOf(place, countAt(from), parts), from, place.end, place.node};
      finished.resize(finished.size() - place.parts);
      finished.push_back(whole);
    }
    if (!finished.empty()) return finished.back().term;
    const Cell end = Cell::natural(charactersBefore_.back());
    return store_.compound("-"_atom, {end, end});
  }

 private:
  using Form = syntax::Place::Form;

  struct Part {
    Cell term;
    std::uint32_t from, to, node;
  };

  Cell countAt(std::uint32_t offset) const {
    return Cell::natural(charactersBefore_.at(offset - tree_.layout->origin));
  }

  Cell listOf(std::span<const Part> parts) {
    Cell list = kNil;
    for (std::size_t index = parts.size(); index-- > 0;)
      list = store_.cons(parts[index].term, list);
    return list;
  }

  Cell pairsOf(std::span<const Part> parts) {
    std::vector<Cell> pairs;
    for (; !parts.empty(); parts = parts.subspan(3)) {
      const Part &key = parts[0], &colon = parts[1], &value = parts[2];
      const syntax::Node& node = tree_.nodes[key.node];
      const Cell name = node.kind == syntax::NodeKind::Atom ? store_.atom(tree_.text(node.text))
                                                            : store_.integer(node.integer);
      pairs.push_back(store_.compound("key_value_position",
                                      {countAt(key.from), countAt(value.to), countAt(colon.from),
                                       countAt(colon.to), name, key.term, value.term}));
    }
    return store_.list(pairs);
  }

  Cell termOf(const syntax::Place& place, Cell from, std::span<const Part> parts) {
    const Cell to = countAt(place.end);
    const auto named = [&](std::string_view form, Cell inner) {
      return store_.compound(form, {from, to, countAt(place.token.offset),
                                    countAt(place.token.offset + place.token.size), inner});
    };
    switch (place.form) {
      case Form::Token: break;
      case Form::Quoted: return store_.compound("string_position", {from, to});
      case Form::Compound: return named("term_position", listOf(parts));
      case Form::Dict: return named("dict_position", pairsOf(parts.subspan(1)));
      case Form::List:
        return store_.compound("list_position", {from, to, listOf(parts), store_.atom("none")});
      case Form::ListWithTail:
        return store_.compound(
            "list_position", {from, to, listOf(parts.first(parts.size() - 1)), parts.back().term});
      case Form::Braces: return store_.compound("brace_term_position", {from, to, parts[0].term});
      case Form::Parentheses:
        return store_.compound("parentheses_term_position", {from, to, parts[0].term});
    }
    return store_.compound("-"_atom, {from, to});
  }

  Store& store_;
  const syntax::SyntaxTree& tree_;
  std::vector<std::uint64_t> charactersBefore_;
};

void moveOver(StreamPosition& position, std::string_view text) {
  position.pass(text);
  position.bytes += text.size();
}

// What was read from a binary stream need not be UTF-8.
std::string wellFormed(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) syntax::appendCharacter(text, syntax::takeCharacter(bytes));
  return text;
}

}  // namespace

Cell termPosition(Store& store, const syntax::Layout& layout, StreamPosition start) {
  moveOver(start, std::string_view(layout.source).substr(0, layout.termStart));
  return positionTerm(store, start);
}

Cell subtermPositions(Store& store, const syntax::SyntaxTree& tree, const StreamPosition& start) {
  return PlaceBuilder(store, tree, start.characters).build();
}

Cell commentsTerm(Context& context, const syntax::Layout& layout, StreamPosition start) {
  const std::string_view source = layout.source;
  std::vector<Cell> comments;
  std::size_t passed = 0;
  for (const auto [offset, size] : syntax::commentsIn(source, notationOf(context))) {
    moveOver(start, source.substr(passed, offset - passed));
    passed = offset;
    const Cell text =
        textAs(context, wellFormed(source.substr(offset, size)), stringFormOf(context));
    comments.push_back(context.compound("-"_atom, {positionTerm(context, start), text}));
  }
  return context.list(comments);
}

}  // namespace orrery
