#include "games/hanabi/agents/partner/rollout.hpp"

#include "games/hanabi/agents/habits/habit_play.hpp"

namespace kibitz::hanabi {

Rollout::Rollout(const Hanabi& game, Seat own_seat, const TableHabits& habits, const State& state,
                 const TableBeliefs& beliefs)
    : game_(game), own_seat_(own_seat), habits_(habits), state_(state), beliefs_(beliefs) {
  for (int seat = 0; seat < game.seats(); ++seat) {
    const Giving& giving = habits[seat].giving();
    readings_[seat] = &habits[seat].reading();
    listening_[seat] = habits[seat].meant();
    if (giving.spells && !giving.chatty()) listening_[seat].focus = Focus::kOnly;
    listening_[seat].deduces = true;
    listening_[seat].heedless = false;
  }
  // Partners take the agent to be a player like themselves.
  habits_[own_seat] = habits[game.seat_after(own_seat, game.seats() - 1)];
  habits_[own_seat].reads = habits_[own_seat].giving().meant;
}

void Rollout::apply(Action action) {
  // In points, for a fuse lost at the start: one of several, and the last spare one.
  constexpr double kSpareFuse = 0.8;
  constexpr double kLastSpareFuse = 3;
  const Table& table = state_.table;
  const int fuses = table.fuses;
  readings_[own_seat_] = &listening_[table.mover];
  beliefs_.note(game_, readings_, state_, state_.cards, action);
  game_.apply(state_, action);
  beliefs_.settle(game_, table);
  if (table.fuses < fuses && table.fuses > 0) {
    wear_ += (table.fuses == 1 ? kLastSpareFuse : kSpareFuse) * table.deck / game_.opening().deck;
  }
}

Rollout::Result Rollout::finish(Rng& rng) {
  while (!state_.table.over()) {
    const Seat mover = state_.table.mover;
    const Habits& habits = habits_[mover];
    const bool skilled =
        mover == own_seat_ || (habits.reading().h_group() && habits.meant().h_group());
    apply(skilled ? Response(game_, habits_, state_, beliefs_).choose()
                  : habit_move(game_, habits, state_, beliefs_, rng));
  }
  return {game_.score(state_.table), wear_};
}

}  // namespace kibitz::hanabi
