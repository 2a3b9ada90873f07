#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "core/catalog.hpp"
#include "people/design/design.hpp"
#include "process/limits.hpp"

namespace kibitz::people {

// A design with its games and agents made ready.
struct Study {
  Design design{};
  // The file's name, fit to print.
  std::string file{};
  const GameType* game = nullptr;
  // By set-up.
  std::vector<std::shared_ptr<const Rules>> rules{};
  // By condition, then by set-up.
  std::vector<std::vector<Entrant>> teammates{};
  // Where the file gives each condition.
  std::vector<std::string> places{};
  // The table as each lesson finds it: Scene in web/src/study/protocol.ts.
  std::vector<Json> scenes{};
};

// Throws InputError with every mistake in the file, each with its line.
Study read_study(const Catalog& catalog, const std::filesystem::path& path,
                 const Limits& limits = {});

// What in the file is allowed, but will not work as its author expects.
std::vector<std::string> file_warnings(const Study& study);

// Has each agent make a few moves. Returns a warning for each that is slower than the pace, and
// throws InputError if one fails.
std::vector<std::string> try_teammates(const Study& study);

}  // namespace kibitz::people
