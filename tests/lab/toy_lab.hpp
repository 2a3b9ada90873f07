#pragma once

#include "base/json.hpp"
#include "lab/run/session.hpp"
#include "report/report.hpp"
#include "support/scratch.hpp"
#include "support/toy_games.hpp"

namespace kibitz::lab {

// Studies and tournaments of the toy games, in a folder of their own.
class ToyLab : public ::testing::Test {
 protected:
  [[nodiscard]] Design design(const std::string& toml, Kind kind = Kind::kStudy) const {
    return read_design(catalog, scratch.write("design.toml", toml), kind);
  }
  [[nodiscard]] Plan hats(const std::string& toml) const {
    return make_plan(design("game = 'hats'\n" + toml));
  }
  [[nodiscard]] Plan duel(const std::string& toml) const {
    return make_plan(design("game = 'duel'\n" + toml, Kind::kTournament));
  }

  [[nodiscard]] std::filesystem::path out() const { return scratch.path() / "out"; }
  // Sets `played`.
  Results run(const Plan& plan, Destination destination = {}, int threads = 2) {
    if (!destination.folder) destination.folder = out();
    Session session(plan, destination);
    played = session.play({threads}).done;
    return session.finish();
  }
  [[nodiscard]] Archive archive() const { return open_archive(std::array{out()}); }

  // All that must not depend on how the games came to be played.
  static std::vector<std::uint64_t> courses(const Results& results) {
    std::vector<std::uint64_t> all;
    for (const CellResults& cell : results.cells) {
      for (const GameResult& game : cell.games) all.push_back(game.course + game.deal);
    }
    return all;
  }

  Catalog catalog = testing::toy_catalog();
  testing::ScratchDir scratch;
  std::uint64_t played = 0;
};

}  // namespace kibitz::lab
