#pragma once

#include <span>

#include "games/pandemic/agents/weights.hpp"

namespace kibitz::pandemic {

// The terms of Evaluation, each explained in planner_weights.cpp. The values come from `tune`;
// docs/pandemic-agents.md gives the command.
struct PlannerWeights {
  // Cubes
  float cube_1 = 0.6F;
  float cube_2 = 1.0F;
  float cube_3 = 1.6F;
  float risk_1 = 0.6F;
  float risk_2 = 2.0F;
  float risk_3 = 7.0F;
  float risk_next = 3.0F;
  float risk_decay = 0.7F;
  float risk_links = 0.15F;
  float risk_epidemic = 8.0F;
  float stray_cube = 0.7F;
  float cured_cube = 0.8F;
  float chain = 4.0F;
  float shield = 0.6F;
  float supply = 0.15F;
  float supply_margin = 11.0F;
  float outbreak_growth = 0.12F;
  float late_calm = 1.5F;
  float eradication = 6.0F;
  float eradication_decay = 0.5F;
  // Pawns and stations
  float reach = 0.4F;
  float reach_decay = 0.7F;
  float reach_later = 0.5F;
  float reach_medic = 0.7F;
  float coverage = 3.0F;
  float near_station = 0.15F;
  // Cures
  float cure = 8.0F;
  float lacks_1 = 8.0F;
  float lacks_2 = 6.0F;
  float lacks_3 = 4.0F;
  float lacks_4 = 2.0F;
  float draw_odds = 6.0F;
  float runner_up = 0.1F;
  float set_to_station = 1.0F;
  float near_set_to_station = 0.2F;
  float scarcity = 8.0F;
  float scarcity_decay = 0.55F;
  float urgency = 2.0F;
  // Sharing, in cards gained
  float share_far = 0.15F;
  float share_meet = 0.25F;
  float share_first_decay = 0.85F;
  float share_second_decay = 0.75F;
  float share_ready = 0.3F;
  float share_ready_decay = 0.85F;
  float share_researcher = 0.55F;
  float share_researcher_decay = 0.8F;
  float share_more = 0.5F;
  // Hands
  float card = 0.5F;
  float overflow = 0.5F;
  float overflow_later = 0.25F;
  float crowding = 1.0F;
  float airlift = 6.0F;
  float forecast = 4.0F;
  float government_grant = 5.0F;
  float one_quiet_night = 5.0F;
  float resilient_population = 3.0F;
};

std::span<const Weight<PlannerWeights>> planner_weight_table();

}  // namespace kibitz::pandemic
