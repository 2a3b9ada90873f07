#pragma once

#include "games/hanabi/agents/weights.hpp"

namespace kibitz::hanabi {

// Gains and costs on one scale. The table gives each one's meaning and values.
struct ConventionWeights {
  static std::span<const Weight<ConventionWeights>> table();
  [[nodiscard]] int lose_by_rank(int rank) const {
    return std::array{lose_one, lose_two, lose_three, lose_four, 0}[rank];
  }

  int lose_critical = 0;
  int lose_above = 0;
  int lose_one = 0;
  int lose_two = 0;
  int lose_three = 0;
  int lose_four = 0;
  int lose_playable = 0;
  int lose_late = 0;
  int lose_maybe_own = 0;
  int lose_spare = 0;
  int ready = 0;
  int ready_first = 0;
  int ready_low = 0;
  int ready_leads = 0;
  int own_twin = 0;
  int ready_twice = 0;
  int misplay = 0;
  int misplay_next = 0;
  int kept = 0;
  int kept_loss = 0;
  int kept_far = 0;
  int exact = 0;
  int queued = 0;
  int stalled = 0;
  int lie = 0;
  int bad_touch = 0;
  int known_useless = 0;
  int locked = 0;
  int crowded = 0;
  int second_critical = 0;
  int chop_now = 0;
  int chop_forced = 0;
  int chop_later = 0;
  int chop_far = 0;
  int urgent = 0;
  int hint = 0;
  int hint_scarce = 0;
  int hint_plenty = 0;
  int hint_next = 0;
  int answer = 0;
  int finesse = 0;
  int play = 0;
  int play_low = 0;
  int play_leads = 0;
  int play_unlocks = 0;
  int play_occupies = 0;
  int play_five = 0;
  int play_trust = 0;
  int gamble = 0;
  int gamble_late = 0;
  int gamble_spare = 0;
  int gamble_tight = 0;
  int gamble_critical = 0;
  int discard_chop = 0;
  int discard_twin = 0;
  int discard_unwarned = 0;
  int discard_kept = 0;
  int discard_loss = 0;
  int discard_frees = 0;
  int alarm = 0;
  int pace_0 = 0;
  int pace_1 = 0;
  int pace_2 = 0;
  int pace_3 = 0;
  int pace_far = 0;
  int pace_idle = 0;
  int last_draw = 0;
  int late_draw = 0;
};

}  // namespace kibitz::hanabi
