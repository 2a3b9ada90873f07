#include "lab/design.hpp"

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

Sweep sweep_of(const Setting& setting) { return {setting.key, split(setting.value, ',')}; }

Design design_for(const GameType& game, Kind kind) {
  const DefaultStudy& study = game.info().default_study;
  Group group{.games = static_cast<std::uint32_t>(study.games)};
  for (const std::string& spec : study.agents) group.teams.push_back({{spec}});
  return {.kind = kind, .game = &game, .name = game.info().name, .groups = {group}};
}

Design default_study(const GameType& game) {
  Design design = design_for(game, Kind::kStudy);
  for (const Setting& setting : game.info().default_study.settings) {
    design.groups[0].set(sweep_of(setting));
  }
  return design;
}

}  // namespace kibitz::lab
