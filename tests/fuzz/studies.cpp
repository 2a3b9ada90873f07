#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_text.hpp"
#include "fuzz/target.hpp"
#include "lab/design/design.hpp"
#include "lab/design/manifest.hpp"
#include "lab/store/packed_history.hpp"
#include "people/design/study.hpp"
#include "support/scratch.hpp"

// The files of studies and tournaments, and what a results store holds.

namespace kibitz::fuzz {
namespace {

// Reading one looks for its programs, but runs none.
void run_design(std::string_view input, lab::Kind kind) {
  constexpr double kFewCells = 4;
  const lab::Design design = lab::read_design(catalog(), scratch_file("study.toml", input), kind);
  lab::check_size(design);
  const std::vector<lab::Sweep>& sweeps = design.groups.back().sweeps;
  if (design.game == nullptr || lab::combination_count(sweeps) > kFewCells) return;
  for (const Settings& settings : lab::combinations(design.game->info(), sweeps)) {
    std::ignore = design.game->rules(settings);
  }
}

Inputs study_seeds() {
  return {sample("studies/pandemic.toml"), R"(game = "hanabi"
title = "Hints"
seed = 7
games = 10
agents = ["hat", ["conventions", "random"]]
[settings]
players = [2, 3]
empty_hints = true
[[group]]
title = "Rainbow"
cross_play = true
settings = { rules = "rainbow,6colors" }
)"};
}

Inputs tournament_seeds() {
  return {R"(game = "towers"
agents = ["rush", "turtle:farms=2"]
gauntlet = true
sprt = [0, 10.5, "normalized"]
opening_plies = 2
move_time = 0.5
start_time = 3
memory = 256
settings.width = 8
)",
          "game = 'chess'\nmaster = 'sh \"a b\"'\nbots = 'class'\n"};
}

bool names_program(const toml::node& node) {
  const auto any_of = [](const auto& items, auto fits) {
    return std::any_of(items.begin(), items.end(), fits);
  };
  if (const toml::array* list = node.as_array()) return any_of(*list, names_program);
  if (const toml::table* table = node.as_table()) {
    return any_of(*table, [](const auto& entry) { return names_program(entry.second); });
  }
  const std::string text = node.value_or(std::string());
  const std::string kind = normal_name(text.substr(0, text.find(':')));
  return kind.ends_with("exec") || kind.ends_with("gm") || kind.ends_with("py");
}

void run_people_study(std::string_view input) {
  // This reader would read an outside agent's files, and start Python to load one.
  if (names_program(parse_toml(decode_text(input)))) throw InputError("no outside agents here");
  scratch_file("consent.md", "May we?");
  people::read_study(catalog(), scratch_file("people.toml", input));
}

// The commands are not run.
// The first letter says which column of the store the rest is from.
Inputs store_seeds() {
  const SQLite::Database store(scratch_file("store.sqlite", sample("tests/lab/store_v1.sqlite")),
                               SQLite::OPEN_READWRITE);
  Inputs seeds = {"s2/8"};
  SQLite::Statement rows(store,
                         "SELECT 'h', description FROM header UNION SELECT 'c', description FROM "
                         "cells UNION SELECT 'g', history FROM games");
  while (rows.executeStep()) {
    seeds.push_back(rows.getColumn(0).getString() + rows.getColumn(1).getString());
  }
  return seeds;
}

void run_store(std::string_view input) {
  const std::string_view text = input.substr(input.empty() ? 0 : 1);
  if (input.starts_with('s')) {
    const lab::Shard shard = lab::parse_shard(text);
    require(shard.index >= 1 && shard.index <= shard.count, "a shard is one of its count");
  } else if (input.starts_with('h')) {
    const std::string header = lab::header_text(lab::parse_header(text));
    require(lab::header_text(lab::parse_header(header)) == header, "a header reads back");
  } else if (input.starts_with('c')) {
    const lab::Cell cell = lab::parse_cell(text);
    require(lab::parse_cell(lab::cell_text(cell)).key() == cell.key(), "a cell reads back");
    std::ignore = cell.team() + cell.settings_text(true) + cell.member(0).name;
  } else {
    const History history = lab::unpack_history(text);
    require(lab::unpack_history(lab::pack_history(history)) == history, "a history reads back");
    static const auto rules = catalog().game("breakthrough").rules();
    testing::refusal([&] { write_record({rules, {"a", "b"}, history}); });
  }
}

}  // namespace

Targets study_targets() {
  return {
      {"study_file", study_seeds,
       [](std::string_view input) { run_design(input, lab::Kind::kStudy); }, true},
      {"tournament_file", tournament_seeds,
       [](std::string_view input) { run_design(input, lab::Kind::kTournament); }, true},
      {"people_file",
       [] {
         return Inputs{sample("examples/people/hanabi.toml"),
                       sample("examples/people/pandemic.toml")};
       },
       run_people_study, true},
      {"results_store", store_seeds, run_store},
  };
}

}  // namespace kibitz::fuzz
