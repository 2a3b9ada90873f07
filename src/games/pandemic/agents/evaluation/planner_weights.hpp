#pragma once

#include <span>

#include "games/pandemic/agents/evaluation/weights.hpp"

namespace kibitz::pandemic {

// The terms of Evaluation, each explained in planner_weights.cpp. A quantity with a fade f is
// divided by 1 + f at each step. The values come from `tune`; docs/pandemic-agents.md gives the
// command.
struct PlannerWeights {
  // Cubes
  float cube_1 = 0.433F;
  float cube_2 = 3.98F;
  float cube_3 = 3.12F;
  float risk_1 = 1.12F;
  float risk_2 = 2.51F;
  float risk_3 = 11.4F;
  float risk_next = 2.32F;
  float risk_fade = 0.805F;
  float risk_links = 0.322F;
  float risk_epidemic = 19.1F;
  float stray_cube = 0.773F;
  float cured_cube = 0.719F;
  float chain = 12.1F;
  float shield = 0.956F;
  float supply = 0.105F;
  float supply_margin = 10.4F;
  float outbreak_growth = 0.0393F;
  float late_calm = 9.63F;
  float eradication = 19.8F;
  float eradication_fade = 0.197F;
  // Pawns and stations
  float reach = 0.545F;
  float reach_fade = 0.796F;
  float reach_later = 0.443F;
  float reach_medic = 0.396F;
  float coverage = 6.13F;
  float near_station = 0.0933F;
  // Cures
  float cure = 12.0F;
  float lacks_1 = 11.4F;
  float lacks_2 = 4.96F;
  float lacks_3 = 0.633F;
  float lacks_4 = 0.302F;
  float draw_odds = 6.13F;
  float runner_up = 0.0846F;
  float set_to_station = 0.805F;
  float near_set_to_station = 0.459F;
  float scarcity = 20.6F;
  float scarcity_fade = 0.474F;
  float urgency = 0.312F;
  float urgency_cards = 0.559F;
  // Sharing, in cards gained
  float share_far = 0.0306F;
  float share_meet = 0.166F;
  float share_first_fade = 0.555F;
  float share_second_fade = 1.6F;
  float share_ready = 0.408F;
  float share_ready_fade = 0.369F;
  float share_researcher = 0.291F;
  float share_researcher_fade = 1.34F;
  float share_more = 0.453F;
  // Hands
  float card = 1.16F;
  float overflow = 1.78F;
  float overflow_later = 0.318F;
  float crowding = 0.58F;
  float airlift = 5.36F;
  float forecast = 5.63F;
  float government_grant = 6.7F;
  float one_quiet_night = 6.59F;
  float resilient_population = 4.23F;
};

std::span<const Weight<PlannerWeights>> planner_weight_table();

}  // namespace kibitz::pandemic
