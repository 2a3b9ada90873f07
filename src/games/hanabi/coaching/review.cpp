#include "games/hanabi/coaching/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "games/hanabi/insights.hpp"

namespace kibitz::hanabi {
namespace {

// What the agent that sees every card scores on the record's deck.
int open_score(const Record& record) {
  const Rules& rules = *record.rules;
  const std::unique_ptr<Match> match = rules.start(0, {.draws = record.history.draws});
  const Entrant oracle = make_entrant(rules, "oracle");
  std::vector<std::unique_ptr<Player>> players;
  std::vector<Controller> controllers;
  for (const Seat seat : Seats::below(rules.seats())) {
    players.push_back(oracle.make_player());
    controllers.push_back({players.back().get(), Seats::of(seat)});
  }
  return static_cast<int>(play_game(*match, controllers, 1).outcome.score);
}

class FireworksReview {
 public:
  explicit FireworksReview(const ReviewJob& job)
      : job_(job), game_(game_of<Hanabi>(*job.record.rules)) {
    replay(job.record, [&](const Match& match) { states_.push_back(state_of<Hanabi>(match)); });
    // The cards that an unfinished record has not reached may be made up.
    allowed_ =
        end().over() ? std::max(open_score(job.record), game_.score(end())) : game_.perfect_score();
  }

  std::string run() {
    int blamed = 0;
    int mistakes = 0;
    for (std::size_t step = 0; step + 1 < states_.size(); ++step) {
      TurnReview turn{static_cast<int>(step) + 1, step, share(in_reach(step)),
                      share(in_reach(step + 1))};
      if (std::optional<Mistake> mistake = mistake_at(step)) {
        blamed += static_cast<int>(std::lround(*mistake->cost * game_.perfect_score()));
        ++mistakes;
        turn.mistakes.push_back(std::move(*mistake));
      }
      job_.report(std::move(turn));
    }
    const int other = allowed_ - in_reach(states_.size() - 1) - blamed;
    std::string text = mistakes == 0
                           ? "No turn was a clear mistake"
                           : fmt::format("Mistakes in {} cost {}", counted(mistakes, "turn"),
                                         counted(blamed, "firework"));
    if (other > 0) text += fmt::format(", and {} more went in other turns", other);
    if (!end().over())
      return fmt::format("{}; {} are still in reach.", text, in_reach(states_.size() - 1));
    return fmt::format(
        "With every card face up this deck gives {}, so the luck of the cards cost {}. {}, which "
        "leaves {}.",
        allowed_, counted(game_.perfect_score() - allowed_, "firework"), text, game_.score(end()));
  }

 private:
  [[nodiscard]] const Table& end() const { return states_.back().table; }
  [[nodiscard]] double share(int fireworks) const {
    return static_cast<double>(fireworks) / game_.perfect_score();
  }
  [[nodiscard]] int possible(const State& state) const {
    return best_possible_score(game_, state.table);
  }
  [[nodiscard]] int in_reach(std::size_t step) const {
    return std::min(allowed_, possible(states_[step]));
  }
  [[nodiscard]] Action move_at(std::size_t step) const {
    return job_.record.history.steps[step].actions[states_[step].table.mover];
  }
  [[nodiscard]] std::string words(Card card) const {
    return fmt::format("{} {}", game_.variant().suit(suit_of(card)).name, rank_of(card) + 1);
  }
  [[nodiscard]] State after(State state, Action move) const {
    game_.apply(state, move);
    return state;
  }

  // Moves that the seat could tell to be safe: a sure play, a hint, a discard of a dead card.
  [[nodiscard]] std::vector<Action> sure_moves(const State& state) const {
    const Seat seat = state.table.mover;
    const std::vector<CardInsight> hand =
        hand_insights(game_, game_.view(state, Seats::of(seat)), seat);
    Hanabi::Moves legal;
    game_.legal(state, seat, legal);
    std::vector<Action> moves;
    for (const Action action : legal) {
      const Move& move = game_.move(action);
      if (move.kind == Move::Kind::kPlay && hand[move.value].playable) {
        moves.insert(moves.begin(), action);
      } else if (move.is_hint() ||
                 (move.kind == Move::Kind::kDiscard && hand[move.value].no_longer_needed)) {
        moves.push_back(action);
      }
    }
    return moves;
  }

  // The agent's first choice that loses least, with the cards as they really were.
  [[nodiscard]] Action better_move(std::size_t step) const {
    const State& state = states_[step];
    const auto merit = [&](Action move) {
      const State next = after(state, move);
      return std::tuple(possible(next), next.table.fuses, next.table.ceiling());
    };
    std::vector<Action> moves = {move_at(step)};
    for (const Advice& choice : job_.ask(step, state.table.mover)) moves.push_back(choice.line[0]);
    std::ranges::copy(sure_moves(state), std::back_inserter(moves));
    Hanabi::Moves legal;
    game_.legal(state, state.table.mover, legal);
    // A blind play that happens to work is no advice, but any discard may be.
    for (const Action move : legal) {
      if (game_.move(move).kind == Move::Kind::kDiscard) moves.push_back(move);
    }
    return *std::ranges::max_element(moves, {}, merit);
  }

  [[nodiscard]] std::vector<std::string> facts_of(std::size_t step) const {
    const State& state = states_[step];
    const Table& before = state.table;
    const Table& next = states_[step + 1].table;
    const Move& move = game_.move(move_at(step));
    std::vector<std::string> facts;
    if (next.fuses < before.fuses) {
      facts.push_back(fmt::format("The {} was a misplay, and left {}.", words(next.last.card),
                                  counted(next.fuses, "fuse")));
    }
    if (next.ceiling() < before.ceiling()) {
      facts.push_back(fmt::format("It was the last {}, so that firework could not pass {}.",
                                  words(next.last.card), rank_of(next.last.card)));
    }
    if (facts.empty()) return {"There were too few turns left to spend one without a play."};
    if (move.kind == Move::Kind::kDeckPlay) return facts;
    const Cards known =
        hand_insights(game_, game_.view(state, Seats::of(before.mover)), before.mover)[move.value]
            .possible;
    facts.push_back(
        before.hands[before.mover].touched().contains(move.value)
            ? fmt::format("The hints and the cards in sight left {} for that card.", choices(known))
            : "No hint had touched that card.");
    return facts;
  }

  [[nodiscard]] std::string choices(Cards cards) const {
    std::vector<std::string> names;
    for (const Card card : cards) names.push_back(words(card));
    return listed(names);
  }

  [[nodiscard]] std::string sequel_of(std::size_t step) const {
    const Table& next = states_[step + 1].table;
    if (next.ending == Ending::kStrikeout) return "That was the last fuse, and ended the game.";
    if (game_.move(move_at(step)).is_hint() || next.last.scored) return "";
    const Card card = next.last.card;
    const auto played = std::ranges::find_if(
        states_, [&](const State& state) { return state.table.played.contains(card); });
    if (played != states_.end() && !next.played.contains(card))
      return fmt::format("The other {} was played in turn {}.", words(card),
                         played - states_.begin());
    if (!end().over()) return "";
    return fmt::format("The {} firework ended at {}.", game_.variant().suit(suit_of(card)).name,
                       end().height(suit_of(card)));
  }

  [[nodiscard]] std::optional<Mistake> mistake_at(std::size_t step) const {
    const State& state = states_[step];
    const State& next = states_[step + 1];
    const Seat seat = state.table.mover;
    const bool harmed =
        next.table.fuses < state.table.fuses || next.table.ceiling() < state.table.ceiling();
    if (job_.was_advised(step, seat)) return {};
    if (!harmed) {
      // A lost turn is blamed only on a seat's last one, if it knew of a card to play.
      const std::vector<Action> sure = sure_moves(state);
      const bool last_turn = state.table.deck == 0 && game_.variant().has_last_round();
      if (!last_turn || sure.empty() || game_.move(sure[0]).kind != Move::Kind::kPlay ||
          in_reach(step + 1) == in_reach(step) ||
          possible(after(state, sure[0])) <= possible(next)) {
        return {};
      }
    }
    const Action better = better_move(step);
    const int kept = std::min(allowed_, possible(after(state, better)));
    const int left = in_reach(step + 1);
    // Every move would have done as much harm.
    if (better == move_at(step)) return {};
    return Mistake{.step = step,
                   .seat = seat,
                   .played = {{{seat, move_at(step)}}, share(left), facts_of(step)},
                   .better = {{{seat, better}}, share(kept)},
                   .cost = share(kept - left),
                   .sequel = sequel_of(step)};
  }

  const ReviewJob& job_;
  const Hanabi& game_;
  // After each number of steps.
  std::vector<State> states_;
  int allowed_ = 0;
};

}  // namespace

GameReviewer game_reviewer() {
  return {[](const ReviewJob& job) { return FireworksReview(job).run(); },
          [](const Rules& rules) {
            return ValueScale{static_cast<double>(game_of<Hanabi>(rules).perfect_score()),
                              "firework"};
          }};
}

}  // namespace kibitz::hanabi
