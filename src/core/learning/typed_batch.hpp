#pragma once

#include <algorithm>
#include <cstring>
#include <future>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "core/catalog.hpp"
#include "core/learning/observations.hpp"
#include "core/play.hpp"

// Many games of one kind, stepped together into the caller's arrays.

namespace kibitz {
namespace detail {

// The sum of a seat's rewards so far. A competitive game's runs from -1 to 1.
template <Game G>
double total_reward(const G& game, const typename G::State& state, Seat seat, bool cooperative) {
  if constexpr (requires { payoff_so_far(game, state); }) {
    return payoff_so_far(game, state);
  } else {
    if (game.to_act(state).any()) return 0;
    return cooperative ? game.payoff(state, seat) : 2 * game.payoff(state, seat) - 1;
  }
}

template <Game G>
class TypedBatch final : public Batch {
 public:
  TypedBatch(const Rules& rules, const BatchArrays& arrays, int threads)
      : rules_(rules.shared_from_this()),
        game_(&game_of<G>(rules)),
        cooperative_(rules.type().info().cooperative),
        actions_(game_->action_count()),
        threads_(threads),
        out_(arrays),
        tables_(arrays.games),
        legal_(arrays.games * actions_) {}

  void reset(std::uint64_t seed) override {
    seed_ = seed;
    for_each_table([&](std::size_t i) {
      deal(i, i);
      std::fill_n(out_.rewards + i * game_->seats(), game_->seats(), 0.0F);
      out_.done[i] = false;
      out_.scores[i] = 0;
      show(i);
    });
  }

  void step(const std::int64_t* actions) override {
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      const auto action = static_cast<std::size_t>(actions[i]);
      if (action >= actions_ || legal_[i * actions_ + action] == 0) refuse(i, actions[i]);
    }
    for_each_table([&](std::size_t i) {
      advance(i, static_cast<Action>(actions[i]));
      show(i);
    });
  }

 private:
  struct Table {
    typename G::State state;
    std::uint64_t index;
    std::uint64_t chance_seed;
    // Simultaneous moves are taken one at a time, and kept out of the state until all are in.
    Seats to_choose;
    Joint chosen;
  };

  template <class Work>
  void for_each_table(const Work& work) {
    const auto part = [&](std::size_t number) {
      const std::size_t end = tables_.size() * (number + 1) / threads_;
      for (std::size_t i = tables_.size() * number / threads_; i < end; ++i) work(i);
    };
    std::vector<std::future<void>> others;
    for (std::size_t number = 1; number < threads_; ++number) {
      others.push_back(std::async(std::launch::async, part, number));
    }
    part(0);
    for (std::future<void>& other : others) other.get();
  }

  void deal(std::size_t i, std::uint64_t index) {
    Table& table = tables_[i];
    table.index = index;
    table.chance_seed = game_seeds(seed_, index).chance;
    Chance chance(table.chance_seed);
    table.state = game_->start(chance);
    table.to_choose = game_->to_act(table.state);
    if (table.to_choose.empty())
      throw InputError("with these settings a game is over at its start");
  }

  void advance(std::size_t i, Action action) {
    Table& table = tables_[i];
    const Seats seats = Seats::below(game_->seats());
    float* rewards = out_.rewards + i * seats.size();
    std::array<double, kMaxSeats> before{};
    for (const Seat seat : seats)
      before[seat] = total_reward(*game_, table.state, seat, cooperative_);
    table.chosen[table.to_choose.first()] = action;
    table.to_choose.erase(table.to_choose.first());
    if (table.to_choose.empty()) {
      Chance chance(table.chance_seed);
      apply_joint(*game_, table.state, table.chosen, chance);
      table.to_choose = game_->to_act(table.state);
    }
    for (const Seat seat : seats) {
      const double after = total_reward(*game_, table.state, seat, cooperative_);
      rewards[seat] = static_cast<float>(after - before[seat]);
    }
    const bool done = table.to_choose.empty();
    out_.done[i] = done;
    out_.scores[i] = done ? static_cast<float>(game_->outcome(table.state).score) : 0;
    if (done) deal(i, table.index + tables_.size());
  }

  void show(std::size_t i) {
    const Table& table = tables_[i];
    const Seat seat = table.to_choose.first();
    out_.seats[i] = seat;

    typename G::Moves moves;
    game_->legal(table.state, seat, moves);
    std::uint8_t* legal = &legal_[i * actions_];
    std::fill_n(legal, actions_, 0);
    for (const Action action : moves) legal[action] = 1;
    std::memcpy(out_.masks + i * actions_, legal, actions_);

    float* values = out_.observations + i * out_.observation_size;
    std::fill_n(values, out_.observation_size, 0.0F);
    Features features(values);
    write_features(*game_, game_->view(table.state, Seats::of(seat)), seat, features);
  }

  [[noreturn]] void refuse(std::size_t i, std::int64_t action) const {
    const std::string game = std::to_string(i);
    throw InputError("action " + std::to_string(action) + " is not legal in game " + game +
                     "; choose one where masks[" + game + "] is true. No game has moved");
  }

  std::shared_ptr<const Rules> rules_;
  const G* game_;
  bool cooperative_;
  std::size_t actions_;
  std::size_t threads_;
  BatchArrays out_;
  std::uint64_t seed_ = 0;
  std::vector<Table> tables_;
  // The caller can write to its masks, so actions are checked against this copy.
  std::vector<std::uint8_t> legal_;
};

}  // namespace detail

// For a game with a function `write_features`, which core/learning/features.hpp describes. A
// function `payoff_so_far(game, state)` beside it gives rewards before the end.
template <Game G>
Observations observations_of() {
  return {.observe =
              [](const Match& match, Seat seat, Features features) {
                const G& game = game_of<G>(match.rules());
                write_features(game, game.view(state_of<G>(match), Seats::of(seat)), seat,
                               features);
              },
          .total_reward =
              [](const Match& match, Seat seat) {
                return detail::total_reward(game_of<G>(match.rules()), state_of<G>(match), seat,
                                            match.rules().type().info().cooperative);
              },
          .make_batch = [](const Rules& rules, const BatchArrays& arrays,
                           int threads) -> std::unique_ptr<Batch> {
            return std::make_unique<detail::TypedBatch<G>>(rules, arrays, threads);
          },
          .state_bytes = sizeof(typename G::State)};
}

}  // namespace kibitz
