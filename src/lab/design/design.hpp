#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bots/submissions/bot_folder.hpp"
#include "core/catalog.hpp"
#include "core/seed.hpp"
#include "lab/design/fixed_deals.hpp"
#include "lab/design/sweep.hpp"
#include "stats/sprt.hpp"

// A study or tournament as the user asked for it, before any rules or agents are made.

namespace kibitz::lab {

inline constexpr std::uint32_t kMaxGamesInCell = 10'000'000;
inline constexpr std::uint64_t kMaxGamesInPlan = 100'000'000;

enum class Kind : std::uint8_t { kStudy, kTournament };

struct Team {
  // One SPEC for every seat, or SPECs by seat with the last in all that are left. Each may
  // start with NAME=, which the results then call it.
  std::vector<std::string> specs;
  std::string place{};
  // What paths in the SPECs are relative to. Empty for the working folder.
  std::filesystem::path folder{};
  // For a bot from a folder of bots. The one SPEC is then its name.
  std::optional<Bot> bot{};
};

// Every team under every combination of the sweeps.
struct Group {
  // None stands for the agents of the game's default study.
  std::vector<Team> teams{};
  std::vector<Sweep> sweeps{};
  // For each team, or in a tournament for each pairing. By default, the number in the game's
  // default study; with a sequential test, so many that it all but always ends first.
  std::optional<std::uint32_t> games{};
  bool cross_play = false;
  // Groups with the same title are compared with each other in one part of the report.
  std::string title{};
  // Each team of one agent then plays beside each of these SPECs, in every seat, and not alone.
  std::vector<std::string> partners{};

  // Replaces any sweep of the same option.
  void set(Sweep sweep);
};

struct Design {
  Kind kind = Kind::kStudy;
  // May be null under an outside master.
  const GameType* game = nullptr;
  std::string game_name{};
  // For the default folder.
  std::string name{};
  std::string title{};
  // See settle_seed for what none means.
  std::optional<Seed> seed{};
  std::optional<FixedDeals> deals{};
  std::vector<Group> groups{};
  Limits limits{};
  // A folder of bots, for enter_bots.
  std::optional<std::filesystem::path> bots{};
  // Agents that came from a running Python, by the names that stand for them in teams.
  std::map<std::string, Bot> named{};

  // An outside program that knows the rules, and speaks the GameMaster protocol.
  std::optional<Program> master{};
  // The first agent meets each of the others, and they do not meet each other.
  bool gauntlet = false;
  std::optional<Sprt> sprt{};
  std::optional<int> opening_plies{};
};

inline constexpr int kMaxOpeningPlies = 100;

// One group with no agents. Under an outside master, `game` need not be in the catalog. Throws
// InputError.
Design design_for(const Catalog& catalog, std::string_view game, Kind kind,
                  std::optional<Program> master = {});
// The settings and size of the game's default study.
Design default_study(const GameType& game);

// A TOML file; `master` takes the place of its own. Throws InputError naming the line.
Design read_design(const Catalog& catalog, const std::filesystem::path& path, Kind kind,
                   std::optional<Program> master = {});

// The game's own population of partners. Throws InputError if it has none.
std::vector<std::string> usual_partners(const GameType& game);

// How many games each team or pairing of the group plays.
std::uint32_t games_of(const Design& design, const Group& group);

// Throws InputError if the design asks for too many line-ups or games. It only counts, so it is
// quick however many that is.
void check_size(const Design& design);

// Builds the bots in Design::bots, and adds each to every group. The design fills in what `how`
// says of the folder and the game. Throws InputError.
void enter_bots(Design& design, BotFolder how);

}  // namespace kibitz::lab
