#pragma once

#include "games/hanabi/agents/weights.hpp"

namespace kibitz::hanabi {

// Gains, costs and thresholds. The table gives each one's meaning and values.
struct HatWeights {
  static std::span<const Weight<HatWeights>> table();

  int ask_playable = 0;
  int ask_width = 0;
  int ask_settled = 0;
  int reference = 0;
  int caution = 0;
  int vague = 0;
  int clear_play = 0;
  int play = 0;
  int play_low = 0;
  int play_leads = 0;
  int play_own = 0;
  int play_shared = 0;
  int play_five = 0;
  int gamble = 0;
  int gamble_miss = 0;
  int hint = 0;
  int hint_token = 0;
  int hint_next = 0;
  int hint_missed = 0;
  int hint_blind = 0;
  int discard = 0;
  int lose_seen = 0;
  int lose_spare = 0;
  int lose_above = 0;
  int lose_critical = 0;
  int pace_0 = 0;
  int pace_1 = 0;
  int pace_2 = 0;
  int pace_3 = 0;
  int pace_4 = 0;
  int pace_far = 0;
  int pace_idle = 0;
  int last_draw = 0;
  int late_draw = 0;
};

}  // namespace kibitz::hanabi
