#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "core/options.hpp"
#include "core/player.hpp"

// How games and agents describe themselves. Commands and reports are driven by this alone.

namespace kibitz {

// A number that a game reports about each finished game.
struct Measure {
  std::string name;
  std::string label;
  bool by_seat = false;
};

// What `study GAME` plays when it is told nothing else.
struct DefaultStudy {
  std::vector<std::string> agents{};
  // A comma list sweeps an option.
  Settings settings{};
  int games = 100;
};

struct Trainer;

struct GameInfo {
  std::string name;
  std::string title;
  std::string summary;
  // All seats share one payoff. Cooperative games have studies, the others tournaments.
  bool cooperative = false;
  // One agent may control every seat. False where pooled seats would see each other's secrets.
  bool shared_control = false;
  std::vector<OptionSpec> options{};
  // What Outcome::score counts, as a heading: "Cures".
  std::string score_label = "Score";
  std::vector<Measure> measures{};
  DefaultStudy default_study{};
  // Stands for the source of the rules; results made under another value are stale.
  std::string source{};
  // Studies rank agents by mean score rather than by wins.
  bool ranked_by_score = false;
  // Random moves that open each pair of tournament games, for a game with one starting position.
  int opening_plies = 0;
  // The game's notation for `master`, `bot` and gm: agents, if it has one. See docs/referee.md.
  std::string game_master_move{};
  // The agent to seat beside people, as a SPEC.
  std::string companion = "best";
  // Whether the step between two matches showed nothing hidden, so that a person may take it
  // back. Empty for a game without undo.
  std::function<bool(const Match& before, const Match& after)> may_take_back{};
  // For `train`; null for a game without a network. See core/learning/training.hpp.
  std::shared_ptr<const Trainer> trainer{};
};

struct AgentInfo {
  std::string name;
  std::string summary;
  std::vector<OptionSpec> parameters{};
  // Stands for the agent's source, where GameInfo::source does not cover it.
  std::string source{};
};

// Made by agent_type or agent_alias in core/agent.hpp.
struct AgentType {
  AgentInfo info;
  std::type_index game;
  bool ceiling;
  std::function<Entrant(const Rules&, const Options&)> prepare;
};

// One row of `bench`.
struct Benchmark {
  std::string name;
  std::string summary;
  // Does a few milliseconds of work and returns the number of units done.
  std::function<std::uint64_t(const Rules&, Rng&)> run;
  Settings settings{};
};

struct Record;

// Another program's way of writing down a game. `replay` and `advise` read it.
struct ForeignFormat {
  std::string name;
  // A quick look that does not throw. It also accepts a damaged file, so that `read` can explain.
  std::function<bool(std::string_view text)> recognises;
  // Throws InputError.
  std::function<Record(const GameType&, std::string_view text)> read;
  // For `export`; may be empty. Throws InputError for a game that the format cannot hold.
  std::function<std::string(const Record&)> write{};
};

// A game with its agents. Made by game_type in core/typed_match.hpp.
class GameType {
 public:
  using MakeRules = std::function<std::shared_ptr<const Rules>(const GameType&, Options)>;

  GameType(GameInfo info, std::type_index game, MakeRules make_rules);

  [[nodiscard]] const GameInfo& info() const { return info_; }
  [[nodiscard]] std::type_index game() const { return game_; }
  [[nodiscard]] const std::vector<AgentType>& agents() const { return agents_; }
  [[nodiscard]] const std::vector<Benchmark>& benchmarks() const { return benchmarks_; }
  [[nodiscard]] const std::vector<ForeignFormat>& formats() const { return formats_; }

  // These throw InputError.
  [[nodiscard]] std::shared_ptr<const Rules> rules(const Settings& settings = {}) const;
  [[nodiscard]] const AgentType& agent(std::string_view name) const;

  void add(AgentType agent);
  void add(Benchmark benchmark);
  void add(ForeignFormat format);
  void remove_agents_but(std::string_view name);

  // Whatever else a game offers, such as Observations or a Voice, is kept by its type. The part of
  // Kibitz that uses an extension declares it, and a game has at most one of each.
  template <class Extension>
  void extend(Extension extension) {
    extensions_[typeid(Extension)] = std::make_shared<const Extension>(std::move(extension));
  }
  // Null if the game has none.
  template <class Extension>
  [[nodiscard]] const Extension* extension() const {
    const auto found = extensions_.find(typeid(Extension));
    return found == extensions_.end() ? nullptr
                                      : static_cast<const Extension*>(found->second.get());
  }

 private:
  GameInfo info_;
  std::type_index game_;
  MakeRules make_rules_;
  std::vector<AgentType> agents_;
  std::vector<Benchmark> benchmarks_;
  std::vector<ForeignFormat> formats_;
  std::unordered_map<std::type_index, std::shared_ptr<const void>> extensions_;
};

class Catalog {
 public:
  void add(std::unique_ptr<GameType> game);
  // The agent's game must have been added.
  void add(AgentType agent);

  [[nodiscard]] const std::vector<std::unique_ptr<GameType>>& games() const { return games_; }
  // Throws InputError.
  [[nodiscard]] const GameType& game(std::string_view name) const;

 private:
  std::vector<std::unique_ptr<GameType>> games_;
};

// NAME or NAME:key=value,key=value.
struct AgentSpec {
  std::string name;
  Settings parameters;
};

// These throw InputError.
AgentSpec parse_agent_spec(std::string_view spec);
Entrant make_entrant(const Rules& rules, std::string_view spec);

}  // namespace kibitz
