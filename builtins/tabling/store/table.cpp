#include "builtins/tabling/store/table.hpp"

namespace orrery::tabling {

Table::Owner Table::make(const Call& call, std::uint32_t width) {
  void* memory = ::operator new(sizeof(Table) + call.tuple.size_bytes());
  Owner table(new (memory)
                  Table{.declaration = &call.declaration, .hash = call.hash, .width = width});
  std::ranges::copy(call.tuple, reinterpret_cast<Cell*>(table.get() + 1));
  return table;
}

Table::Owner Table::frozenCopy(const Declaration& other,
                               const std::shared_ptr<ImagePool>& pool) const {
  Buffer<Cell> cells;
  cells.append(call().tuple);
  pool->intern(cells);
  Owner copy = make({other, cells, hash}, width);
  cells.truncate(0);
  cells.append({answers, count * stride()});
  pool->intern(cells);
  copy->images = pool;
  copy->count = count;
  copy->hasUndefined = hasUndefined;
  copy->setAnswers(cells);
  copy->status = Status::Complete;
  copy->isPure = isPure;
  copy->isPublished = copy->isFrozen = true;
  return copy;
}

void Table::Deleter::operator()(Table* table) const {
  if (table->answers != &table->onlyCell) std::free(table->answers);
  table->~Table();
  ::operator delete(table);
}

void Table::setAnswers(Buffer<Cell>& cells) {
  isFlat = !hasUndefined && areConstants(cells);
  if (cells.size() == 1) onlyCell = cells[0];
  answers = cells.size() <= 1 ? &onlyCell : cells.release();
}

Cell Table::goal(Store& store, std::span<const Cell> variables) const {
  TupleReader reader;
  reader.begin(variables);
  const Tuple tuple = call().tuple;
  std::vector<Cell> arguments(tuple.size());
  for (std::size_t index = 0; index < tuple.size(); ++index) {
    arguments[declaration->order[index]] = reader.read(store, tuple[index]);
  }
  const Predicate& predicate = *declaration->predicate;
  const Cell plain = store.compound(predicate.functor.name(), arguments);
  if (predicate.module == "user"_atom) return plain;
  return store.compound(":"_atom, {Cell::atom(predicate.module), plain});
}

std::size_t Table::bytes() const {
  const std::size_t cells = call().tuple.size() + (answers == nullptr ? 0 : count * stride());
  return sizeof(Table) + cells * sizeof(Cell) + dependencyCount * kDependencyBytes;
}

std::size_t Table::bytesWithImages() const {
  if (!images) return bytes();
  const Tuple cells(answers, answers == nullptr ? 0 : count * stride());
  return bytes() + bytesOfImages(call().tuple) + bytesOfImages(cells);
}

void Table::forEachRecord(const RecordVisitor& visit) const {
  visit(call().tuple);
  if (answers != nullptr) visit({answers, count * stride()});
  if (!dependencies) return;
  for (const Dependency& dependency : *dependencies) visit(std::array{Cell{dependency.key}});
}

}  // namespace orrery::tabling
