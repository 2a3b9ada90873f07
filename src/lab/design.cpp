#include "lab/design.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace kibitz::lab {

void Group::set(Sweep sweep) {
  for (Sweep& old : sweeps) {
    if (normal_name(old.key) != normal_name(sweep.key)) continue;
    old = std::move(sweep);
    return;
  }
  sweeps.push_back(std::move(sweep));
}

Sweep sweep_of(const Setting& setting) {
  if (setting.value.find('\n') != std::string::npos) return {setting.key, {setting.value}};
  return {setting.key, split(setting.value, ',')};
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

void enter_bots(Design& design, BotFolder how) {
  if (!design.bots) return;
  how.folder = *design.bots;
  how.game_master = design.master || !design.game->info().game_master_move.empty();
  for (const Bot& bot : build_bots(how)) {
    for (Group& group : design.groups) group.teams.push_back({.specs = {bot.name}, .bot = bot});
  }
}

}  // namespace kibitz::lab
