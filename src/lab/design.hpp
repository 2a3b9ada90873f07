#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog.hpp"
#include "lab/sprt.hpp"

// A study or tournament as the user asked for it, before any rules or agents are made.

namespace kibitz::lab {

inline constexpr std::uint32_t kMaxGamesInCell = 10'000'000;

enum class Kind : std::uint8_t { kStudy, kTournament };

// An option, and the values that it takes in turn.
struct Sweep {
  std::string key;
  std::vector<std::string> values;
  // Where it was written, for errors. Empty for a flag.
  std::string place{};
};

struct Team {
  // One SPEC for every seat, or SPECs by seat with the last in all that are left.
  std::vector<std::string> specs;
  std::string place{};
  // What paths in the SPECs are relative to. Empty for the working folder.
  std::filesystem::path folder{};
};

// Every team under every combination of the sweeps.
struct Group {
  std::vector<Team> teams{};
  std::vector<Sweep> sweeps{};
  // For each team, or in a tournament for each pairing.
  std::uint32_t games = 100;
  bool cross_play = false;
  // Groups with the same title are compared with each other in one part of the report.
  std::string title{};

  // Replaces any sweep of the same option.
  void set(Sweep sweep);
};

struct Design {
  Kind kind = Kind::kStudy;
  const GameType* game = nullptr;
  // For the default folder.
  std::string name{};
  std::string title{};
  std::uint64_t seed = 1;
  std::vector<Group> groups{};

  // The first agent meets each of the others, and they do not meet each other.
  bool gauntlet = false;
  std::optional<Sprt> sprt{};
  std::optional<int> opening_plies{};
};

inline constexpr int kMaxOpeningPlies = 100;

// A comma list sweeps.
Sweep sweep_of(const Setting& setting);

// One group, with the agents of the game's default study.
Design design_for(const GameType& game, Kind kind);
// The same with that study's settings.
Design default_study(const GameType& game);

// A TOML file. Throws InputError naming the line.
Design read_design(const Catalog& catalog, const std::filesystem::path& path, Kind kind);

}  // namespace kibitz::lab
