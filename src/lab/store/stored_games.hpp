#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/record.hpp"
#include "lab/store/archive.hpp"

// Getting single games back out of a folder of results. Everything here throws InputError.

namespace kibitz::lab {

// What is left empty matches everything.
struct GameQuery {
  // In a study, the team by seat. In a tournament, one or both players in either order.
  std::vector<std::string> agents{};
  Settings settings{};
  // See game_number.
  std::optional<std::uint32_t> game{};
};

struct StoredGame {
  // The name of the game that was played.
  std::string game;
  Cell cell;
  std::uint32_t number = 0;
  // With its logs.
  GameRow row{};
  // Nothing for a game under an outside master, whose transcript is among the logs.
  std::optional<Record> record{};

  // Empty if there is none.
  [[nodiscard]] std::string log(int seat) const;
};

// The agent or team that a user means, as the results spell it.
std::string stored_name(const Archive& archive, const std::string& agent);

void each_stored_game(const Catalog& catalog, const Archive& archive, const GameQuery& query,
                      const std::function<void(const StoredGame&)>& visit);

// Does nothing if that deal is not stored.
void with_stored_game(const Catalog& catalog, const Archive& archive, const Cell& cell,
                      std::uint32_t deal, const std::function<void(const StoredGame&)>& visit);

// The query must pick out one line-up and one setting. The game is number 0 unless it says.
StoredGame load_stored_game(const Catalog& catalog, const std::filesystem::path& folder,
                            GameQuery query);

}  // namespace kibitz::lab
