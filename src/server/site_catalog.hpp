#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog.hpp"
#include "process/limits.hpp"

// What the site offers: the catalog, and the operator's bots and maps. All that a visitor asks for
// passes through here, so that no visitor can name a command or a file, or raise a budget.

namespace kibitz::server {

class SiteCatalog {
 public:
  explicit SiteCatalog(const Catalog& catalog, const Limits& limits = {})
      : catalog_(&catalog), limits_(limits) {}

  // For the operator. `spec` is any SPEC. These throw InputError.
  void add_agent(const GameType& game, const std::string& name, const std::string& spec);
  void add_map(const GameType& game, const std::filesystem::path& file);
  // For the site's own rooms, whose rules it must be ready for. Visitors cannot see or seat it.
  void add_own(const std::string& name, Entrant agent) { own_[name] = std::move(agent); }

  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  // Site.games in protocol.ts.
  [[nodiscard]] Json games_json() const;

  // Those that visitors are offered.
  [[nodiscard]] std::vector<std::string> agent_names(const GameType& game) const;

  // A visitor's object of options. A map's name gives the contents of the operator's file, or of
  // an upload among `held`. Throws InputError.
  [[nodiscard]] Settings settings(const GameType& game, const Json& chosen,
                                  const Settings& held = {}) const;
  // The setting for a visitor's own map. It carries its contents, so no file is ever opened for it.
  // Throws InputError if it is empty, too large or no text.
  [[nodiscard]] Setting uploaded_map(const GameType& game, const std::string& name,
                                     std::string_view bytes) const;
  // Throws InputError unless a visitor may seat this agent under these rules.
  Entrant visitors_entrant(const std::shared_ptr<const Rules>& rules, const std::string& name);

  // For a name that has been checked, or one that the site itself chose. It is quick: an outside
  // program is only looked for by make_player. Throws InputError.
  Entrant entrant(const std::shared_ptr<const Rules>& rules, const std::string& name);
  // Whether `name` was added by the operator.
  [[nodiscard]] bool is_bot(const GameType& game, const std::string& name) const;
  // Rules equal to these, shared between the rooms that have them.
  std::shared_ptr<const Rules> shared(const std::shared_ptr<const Rules>& rules);

 private:
  struct Guest {
    const GameType* game;
    std::string name;
    std::string spec;
    bool ceiling;
    bool takes_openings;
    // The values of the option `rules` that it plays, if it refuses the usual one.
    std::vector<std::string> only_rules{};
  };

  struct Map {
    const GameType* game;
    Setting setting;
  };

  [[nodiscard]] const Guest* guest(const GameType& game, const std::string& name) const;
  [[nodiscard]] std::vector<std::string> map_names(const GameType& game) const;
  [[nodiscard]] Json options_json(const GameType& game) const;
  [[nodiscard]] Json agents_json(const GameType& game) const;

  const Catalog* catalog_;
  Limits limits_;
  std::vector<Guest> guests_;
  std::vector<Map> maps_;
  std::map<std::string, Entrant> own_;
  std::map<std::string, std::shared_ptr<const Rules>> rules_;
  std::map<std::pair<std::shared_ptr<const Rules>, std::string>, Entrant> entrants_;
};

// Whether one person may hold several seats: they hide nothing from each other, or are the two
// sides of a game that one may as well play against oneself.
bool allows_many_seats(const Rules& rules);

// GameInfo::companion, or `random` for a game that has no such agent yet.
std::string companion_of(const GameType& game);
// The agent named `reviewer`, or else the companion.
std::string reviewer_of(const GameType& game);

}  // namespace kibitz::server
