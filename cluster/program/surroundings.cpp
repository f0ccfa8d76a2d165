#include "cluster/program/surroundings.hpp"

#include "builtins/common/flags.hpp"
#include "builtins/io/io.hpp"
#include "cluster/packing/ledgers.hpp"

namespace orrery::cluster {
namespace {

// Flags.

void packFlags(Packer& packer, const PrologSystem& home) {
  packer(home.settings.occursCheck, home.settings.arithmetic, home.flags().created.size());
  for (const auto& [name, flag] : home.flags().created) packer(name, flag.value);
}

void adoptFlags(Unpacker& unpacker, PrologSystem& guest) {
  unpacker(guest.settings.occursCheck, guest.settings.arithmetic);
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    unpacker(guest.flags().created[unpacker.take<std::string>()].value);
  }
}

// The program.

void packOutline(Packer& packer, const PrologSystem& home) {
  const Database& database = home.database();
  std::vector<std::pair<Atom, DialectId>> modules;
  for (const Atom module : database.modules())
    modules.emplace_back(module, database.dialectOf(module));
  std::vector<Atom> keys;
  for (const auto& [key, variable] : home.globals.variables) keys.push_back(key);
  packer(modules, keys, database.mutables().knownNames(), database.mutables().isInUse());
}

void adoptOutline(Unpacker& unpacker, PrologSystem& guest) {
  for (const auto& [module, dialect] : unpacker.take<std::vector<std::pair<Atom, DialectId>>>()) {
    guest.database().adoptModule(module, module, dialect, true);
  }
  for (const Atom key : unpacker.take<std::vector<Atom>>()) {
    guest.globals.variables.try_emplace(guest.atoms.pin(key), guest.storage);
  }
  Mutables mutables;
  for (const Atom name : unpacker.take<std::vector<Atom>>()) mutables.add(name, guest.atoms);
  if (unpacker.take<bool>()) mutables.addTargetsIn({}, guest.atoms);
  guest.database().adoptMutables(std::move(mutables));
}

// Syntax.

using Conversions = std::vector<std::pair<char32_t, char32_t>>;
using Operators = std::vector<std::pair<std::string, syntax::OperatorRoles>>;

void packSyntax(Packer& packer, const syntax::Dialect& dialect) {
  const auto& operators = dialect.operators.own();
  packer(dialect.doubleQuotes, dialect.backQuotes, dialect.capitalsAreAtoms,
         dialect.convertCharacters,
         Conversions(dialect.conversions.begin(), dialect.conversions.end()),
         Operators(operators.begin(), operators.end()));
}

/// A table never loses a name, so every one that the guest has is overwritten.
void adoptSyntax(Unpacker& unpacker, syntax::Dialect& dialect) {
  unpacker(dialect.doubleQuotes, dialect.backQuotes, dialect.capitalsAreAtoms,
           dialect.convertCharacters);
  const auto conversions = unpacker.take<Conversions>();
  dialect.conversions = {conversions.begin(), conversions.end()};
  for (const auto& [name, roles] : unpacker.take<Operators>()) {
    dialect.operators.rolesOf(name) = roles;
  }
}

void packSyntaxes(Packer& packer, SyntaxTable& table) {
  for (const syntax::Dialect& dialect : table.global()) packSyntax(packer, dialect);
  packer(table.sourceModule, table.local().size());
  for (const auto& [module, dialect] : table.local()) {
    packer(module);
    packSyntax(packer, dialect);
  }
}

void adoptSyntaxes(Unpacker& unpacker, SyntaxTable& table, AtomTable& atoms) {
  for (syntax::Dialect& dialect : table.global()) adoptSyntax(unpacker, dialect);
  table.sourceModule = atoms.pin(unpacker.take<Atom>());
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    const Atom module = atoms.pin(unpacker.take<Atom>());
    table.renew(module);
    adoptSyntax(unpacker, table.of(DialectId::Swi, module));
  }
}

// Streams.

void packStreams(Packer& packer, const StreamTable& table) {
  packer(table.all().size());
  for (const OpenStream* open : table.all()) {
    packer(StreamOutline::of(*open), std::vector(open->aliases().begin(), open->aliases().end()));
  }
  packer(table.current(StreamRole::CurrentInput).number(),
         table.current(StreamRole::CurrentOutput).number(), table.generation);
}

void adoptStreams(Unpacker& unpacker, StreamTable& table) {
  table.clear();
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    const std::shared_ptr<OpenStream> open = unpacker.take<StreamOutline>().absentStream();
    table.assign(*open, StreamRole::Open);
    for (const std::string& alias : unpacker.take<std::vector<std::string>>()) {
      table.setAlias(alias, *open);
    }
  }
  for (const StreamRole role : {StreamRole::CurrentInput, StreamRole::CurrentOutput}) {
    table.assign(*table.find(unpacker.take<std::int64_t>()), role);
  }
  unpacker(table.generation);
}

}  // namespace

std::string packSurroundings(const PrologSystem& home) {
  Packer packer(&home.atoms);
  packFlags(packer, home);
  packOutline(packer, home);
  packSyntaxes(packer, home.io().syntaxes);
  packStreams(packer, home.io().streams);
  return std::move(packer).finish();
}

void adoptSurroundings(std::string_view bytes, PrologSystem& guest) {
  Unpacker unpacker(bytes, &guest.atoms);
  adoptFlags(unpacker, guest);
  adoptOutline(unpacker, guest);
  adoptSyntaxes(unpacker, guest.io().syntaxes, guest.atoms);
  adoptStreams(unpacker, guest.io().streams);
}

}  // namespace orrery::cluster
