#pragma once

#include <span>

#include "games/pandemic/agents/weights.hpp"

namespace kibitz::pandemic {

// The terms of Evaluation, each explained in planner_weights.cpp. A quantity with a fade f is
// divided by 1 + f at each step. The values come from `tune`; docs/pandemic-agents.md gives the
// command.
struct PlannerWeights {
  // Cubes
  float cube_1 = 0.285F;
  float cube_2 = 2.27F;
  float cube_3 = 3.46F;
  float risk_1 = 1.02F;
  float risk_2 = 2.62F;
  float risk_3 = 4.64F;
  float risk_next = 2.78F;
  float risk_fade = 0.355F;
  float risk_links = 0.158F;
  float risk_epidemic = 7.91F;
  float stray_cube = 0.684F;
  float cured_cube = 0.668F;
  float chain = 8.05F;
  float shield = 0.544F;
  float supply = 0.0682F;
  float supply_margin = 8.19F;
  float outbreak_growth = 0.0614F;
  float late_calm = 2.06F;
  float eradication = 9.23F;
  float eradication_fade = 0.326F;
  // Pawns and stations
  float reach = 0.46F;
  float reach_fade = 0.709F;
  float reach_later = 0.384F;
  float reach_medic = 0.247F;
  float coverage = 4.78F;
  float near_station = 0.0757F;
  // Cures
  float cure = 11.7F;
  float lacks_1 = 12.5F;
  float lacks_2 = 5.23F;
  float lacks_3 = 1.57F;
  float lacks_4 = 0.677F;
  float draw_odds = 7.3F;
  float runner_up = 0.0744F;
  float set_to_station = 0.872F;
  float near_set_to_station = 0.216F;
  float scarcity = 13.9F;
  float scarcity_fade = 0.653F;
  float urgency = 0.6F;
  float urgency_cards = 0.6F;
  // Sharing, in cards gained
  float share_far = 0.0504F;
  float share_meet = 0.148F;
  float share_first_fade = 0.949F;
  float share_second_fade = 0.89F;
  float share_ready = 0.263F;
  float share_ready_fade = 0.845F;
  float share_researcher = 0.143F;
  float share_researcher_fade = 2.22F;
  float share_more = 0.398F;
  // Hands
  float card = 0.288F;
  float overflow = 1.27F;
  float overflow_later = 0.279F;
  float crowding = 0.519F;
  float airlift = 4.03F;
  float forecast = 4.22F;
  float government_grant = 7.84F;
  float one_quiet_night = 2.92F;
  float resilient_population = 3.49F;
};

std::span<const Weight<PlannerWeights>> planner_weight_table();

}  // namespace kibitz::pandemic
