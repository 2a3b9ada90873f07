#include "lab/design/design.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/extensions/partners.hpp"

namespace kibitz::lab {
namespace {

// The teams of a study, or the pairings of a tournament.
double line_up_count(const Design& design, const Group& group) {
  auto teams = static_cast<double>(group.teams.size());
  auto alone = static_cast<double>(
      std::ranges::count_if(group.teams, [](const Team& team) { return team.specs.size() == 1; }));
  if (group.teams.empty() && !design.master) {
    teams = alone = static_cast<double>(design.game->info().default_study.agents.size());
  }
  if (!group.partners.empty()) return teams * static_cast<double>(group.partners.size());
  if (design.kind == Kind::kStudy) return teams + (group.cross_play ? alone * (alone - 1) : 0);
  return design.gauntlet ? teams - 1 : teams * (teams - 1) / 2;
}

}  // namespace

void Group::set(Sweep sweep) {
  for (Sweep& old : sweeps) {
    if (normal_name(old.key) != normal_name(sweep.key)) continue;
    old = std::move(sweep);
    return;
  }
  sweeps.push_back(std::move(sweep));
}

Design design_for(const Catalog& catalog, std::string_view game, Kind kind,
                  std::optional<Program> master) {
  Design design{.kind = kind,
                .game_name = printable(game),
                .name = printable(game),
                .groups = {{}},
                .master = std::move(master)};
  const bool known = std::ranges::any_of(catalog.games(), [&](const auto& type) {
    return normal_name(type->info().name) == normal_name(game);
  });
  if (design.master && !known) return design;
  design.game = &catalog.game(game);
  design.name = design.game_name = design.game->info().name;
  return design;
}

Design default_study(const GameType& game) {
  const DefaultStudy& study = game.info().default_study;
  Group group;
  for (const Setting& setting : study.settings) group.set(sweep_of(setting));
  return {
      .game = &game, .game_name = game.info().name, .name = game.info().name, .groups = {group}};
}

std::vector<std::string> usual_partners(const GameType& game) {
  if (const auto* const partners = game.extension<Partners>()) return partners->specs;
  throw InputError(game.info().name + " has no usual partners; name each with --partner SPEC");
}

std::uint32_t games_of(const Design& design, const Group& group) {
  constexpr int kSprtGames = 100'000;
  if (design.deals) return group.games.value_or(design.deals->set_ups.size());
  const int usual = design.master ? DefaultStudy().games : design.game->info().default_study.games;
  return group.games.value_or(design.sprt ? kSprtGames : usual);
}

void check_size(const Design& design) {
  double cells = 0;
  double games = 0;
  for (const Group& group : design.groups) {
    const double count = line_up_count(design, group) * combination_count(group.sweeps);
    cells += design.kind == Kind::kStudy ? count : 2 * count;
    games += count * games_of(design, group);
  }
  if (cells <= kMaxCells && games <= kMaxGamesInPlan) return;
  throw InputError(
      fmt::format("that is too much at once: {:.0f} games in {:.0f} combinations of agents and "
                  "settings, where a plan may have {} games in {}",
                  games, cells, kMaxGamesInPlan, kMaxCells));
}

void enter_bots(Design& design, BotFolder how) {
  if (!design.bots) return;
  how.folder = *design.bots;
  how.game = design.game;
  how.under_master = design.master.has_value();
  how.sandbox = design.limits.sandbox;
  for (const Bot& bot : build_bots(how)) {
    for (Group& group : design.groups) group.teams.push_back({.specs = {bot.name}, .bot = bot});
  }
}

}  // namespace kibitz::lab
