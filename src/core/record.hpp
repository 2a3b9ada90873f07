#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog.hpp"
#include "core/play.hpp"

// One game, finished or not, of any kind. docs/formats.md gives the text form.

namespace kibitz {

inline constexpr int kRecordVersion = 1;

struct Record {
  std::shared_ptr<const Rules> rules;
  // Who held each seat.
  std::vector<std::string> players;
  History history;
  // Set if a forfeit ended the game.
  std::optional<Fault> fault{};
};

// Plays the record again, calling `visit` after the set-up and after each step. The match can be
// played on, with luck from `seed`. Throws InputError if the record does not follow the rules.
std::unique_ptr<Match> replay(const Record& record,
                              const std::function<void(const Match&)>& visit = {},
                              std::uint64_t seed = 0);

// Nothing if the game is unfinished. `end` is the record's replayed match.
std::optional<Result> result_of(const Record& record, const Match& end);

// As JSON Lines.
std::string write_record(const Record& record);

// Checks every move and the stated result. Throws InputError naming the line.
Record read_record(const Catalog& catalog, std::string_view text);

}  // namespace kibitz
