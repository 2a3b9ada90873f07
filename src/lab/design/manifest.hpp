#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog.hpp"
#include "core/seed.hpp"
#include "stats/sprt.hpp"

// What a store says about its games: all that a report needs, with no rules or agents at hand.

namespace kibitz::lab {

// One of `count` equal parts of a plan, counted from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;

  [[nodiscard]] bool whole() const { return count == 1; }
  auto operator<=>(const Shard&) const = default;
};

// "I/N". Throws InputError.
Shard parse_shard(std::string_view text);

struct Header {
  // Of these fields, only the name, title, source and the description of outcomes are stored.
  GameInfo game;
  std::string title{};
  Seed seed{};
  // A test of the agent named `challenger`.
  std::optional<Sprt> sprt{};
  std::string challenger{};
  Shard shard{};
  // For fixed deals, how many there are and a digest of them.
  std::size_t deal_count = 0;
  std::string deal_digest{};
  // A folder of bots plays, so a study writes grades too.
  bool graded = false;
};

struct CellSetting {
  std::string key;
  std::string value;
  // The value is a number or a truth value.
  bool literal = false;
  bool given = false;
  // For a file option, the digest of its contents.
  std::string file{};

  // The value for a heading or a label. Long text, such as a position, is "#" and a few digits.
  [[nodiscard]] std::string shown() const;
};

struct Member {
  // Unique within a plan.
  std::string name;
  std::string spec;
  std::string identity;
  bool ceiling = false;
};

// Whose reads of files these are, in a store.
std::string reader_name(const Member& member);
inline constexpr const char* kMasterReader = "#master";

// How Cell::rules begins under an outside master.
inline constexpr const char* kMasterRules = "#master@";

// One line-up under one set of options. Its games differ only in their deal.
struct Cell {
  // Rules::identity.
  std::string rules;
  std::vector<CellSetting> settings;
  int seats = 0;
  // One agent for every seat, or the agents by seat with the last in all that are left.
  std::vector<Member> members{};
  int opening_plies = 0;
  // Deals 0 to games - 1 are wanted.
  std::uint32_t games = 0;
  // The titles of the parts of the report that it appears in.
  std::vector<std::string> sections{};
  // In a study of partners, the seat of the agent on trial. Its partner has all the others.
  std::optional<Seat> trial_seat{};

  // Equal exactly when games can be pooled, given equal seeds.
  [[nodiscard]] std::string key() const;
  [[nodiscard]] const Member& member(Seat seat) const;
  // The members' names, as in "planner + random".
  [[nodiscard]] std::string team(std::string_view separator = " + ") const;
  // Whom a study ranks by these games: the agent on trial, or else the team.
  [[nodiscard]] std::string contender() const;
  // Empty unless an agent is on trial.
  [[nodiscard]] std::string partner() const;
  // Equal for cells of which the later takes the earlier's place.
  [[nodiscard]] std::string line_up() const;
  [[nodiscard]] bool ceiling() const;
  // The options that the user gave, or all of them, as "key=value key=value".
  [[nodiscard]] std::string settings_text(bool all = false) const;
};

// The number by which users know a game, from 0. In a study it is the deal's. In a tournament the
// two cells of a pairing take turns, starting with the one whose names are in alphabetical order.
std::uint32_t game_number(const Header& header, const Cell& cell, std::uint32_t deal);

std::string header_text(const Header& header);
std::string cell_text(const Cell& cell);
// These throw InputError.
Header parse_header(std::string_view text);
Cell parse_cell(std::string_view text);

}  // namespace kibitz::lab
