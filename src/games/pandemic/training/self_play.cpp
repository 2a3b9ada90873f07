#include "games/pandemic/training/self_play.hpp"

#include "core/portable_math.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"
#include "games/pandemic/training/siblings.hpp"

// Temporal-difference learning, TD(lambda), with the luck taken out: each target has the value
// after the real draw subtracted, and the mean value after some sampled draws added. That leaves
// its expectation alone and removes most of its noise.

namespace kibitz::pandemic {
namespace {

constexpr int kSelfPlayWidth = 28;
constexpr int kEventFutures = 4;
constexpr int kLuckSamples = 10;
// In this share of turns the end is chosen with noise of this size, in log-odds.
constexpr double kExploringTurns = 0.25;
constexpr double kExploringNoise = 0.1;
// Starts of turns teach little that their ends do not, so only some are kept.
constexpr double kStartsKept = 0.5;
// A game teaches little once it is this close to certain, so only some are played on.
constexpr float kDecidedWithin = 0.025F;
constexpr double kDecidedPlayedOn = 0.25;

bool is_decided(const EndingChances& chances) {
  return std::min(chances[0], 1 - chances[0]) < kDecidedWithin;
}

struct TurnNotes {
  // Places in the game's examples; either may be absent.
  int start = -1;
  int end = -1;
  EndingChances best{};
  EndingChances chosen{};
  EndingChances luck{};
};

class SelfPlayer {
 public:
  SelfPlayer(const Pandemic& game, const Network& network, std::uint64_t seed,
             SelfPlayOptions options)
      : game_(game),
        options_(options),
        chance_(derive_seed(seed, 0)),
        rng_(derive_seed(seed, 1)),
        search_(game, network, kSelfPlayWidth),
        after_draw_(game, network, {.futures = kEventFutures}),
        siblings_(game, network),
        evaluator_(game, network),
        encoder_(game, network.home) {}

  SelfPlayGame play() && {
    State state = game_.start(chance_);
    set_targets(play_turns(state));
    return std::move(played_);
  }

 private:
  // Returns the chances where play stopped.
  EndingChances play_turns(State& state) {
    const bool to_the_end = options_.planner_choices > 0 || rng_.unit() < kDecidedPlayedOn;
    while (!state.board.over()) {
      TurnNotes& notes = turns_.emplace_back();
      View view = Pandemic::view(state);
      if (rng_.unit() < kStartsKept) notes.start = keep(view, Moment::kTurnStart);
      state.board = view.board =
          options_.planner_choices > 0 ? planner_end(view, notes) : own_end(view, notes);
      if (state.board.over() || (is_decided(notes.best) && !to_the_end)) return notes.chosen;
      notes.end = keep(view, Moment::kTurnEnd);
      notes.luck = luck_of_draw(state, view);
      if (options_.planner_choices > 0) {
        coast(game_, state, chance_);
      } else {
        after_draw_.play_out(state, chance_, rng_);
      }
    }
    return evaluator_.ending_chances(state.board);
  }

  int keep(const View& view, Moment moment) {
    played_.examples.push_back(Example::of(encoder_, view, moment));
    return static_cast<int>(played_.examples.size() - 1);
  }

  Board own_end(const View& view, TurnNotes& notes) {
    const QuickTurn::End& best = search_.run(view);
    evaluator_.look_at(view, Moment::kTurnEnd);
    notes.best = notes.chosen = evaluator_.ending_chances(best.board);
    if (options_.siblings > 0 && !is_decided(notes.best) && rng_.unit() < options_.siblings) {
      siblings_.sample(view, rng_, played_.siblings);
    }
    if (rng_.unit() >= kExploringTurns) return best.board;
    const std::vector<QuickTurn::End>& ends = search_.ends();
    std::pair<double, std::size_t> choice{-HUGE_VAL, 0};
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const double gumbel = -portable_log(-portable_log(0.000001 + 0.999998 * rng_.unit()));
      choice = std::max(choice, {ends[i].score + kExploringNoise * gumbel, i});
    }
    const Board& board = ends[choice.second].board;
    notes.chosen = evaluator_.ending_chances(board);
    return board;
  }

  Board planner_end(const View& view, TurnNotes& notes) {
    constexpr TurnLimits kPlannerLimits{.width = 10};
    const std::unique_ptr<Evaluator> formula = formula_evaluator(game_, {});
    TurnSearch planner(game_, kPlannerLimits);
    std::vector<TurnSearch::Node>& ends = planner.run(view, game_.all_seats(), formula.get());
    keep_best(ends, 0, options_.planner_choices);
    evaluator_.look_at(view, Moment::kTurnEnd);
    for (TurnSearch::Node& end : ends) end.score = evaluator_.score(planner.board(end));
    const Board board = planner.board(*std::min_element(ends.begin(), ends.end()));
    notes.best = notes.chosen = evaluator_.ending_chances(board);
    return board;
  }

  // The real draw is judged exactly as the sampled ones are, so that luck is 0 on average.
  EndingChances luck_of_draw(const State& state, const View& view) {
    const auto after = [&](State world, Chance chance) {
      coast(game_, world, chance);
      return evaluator_.at_turn_start(world);
    };
    EndingChances luck = after(state, chance_);
    Futures futures(game_, view, rng_.next());
    for (int i = 0; i < kLuckSamples; ++i) {
      const Future& future = futures.next();
      const EndingChances sampled = after(future.state, Chance(future.seed));
      for (int k = 0; k < Network::kOutputs; ++k) luck[k] -= sampled[k] / kLuckSamples;
    }
    return luck;
  }

  void set_targets(EndingChances target) {
    played_.totals.corrected_result = target[0];
    std::ranges::reverse(turns_);
    for (const TurnNotes& turn : turns_) {
      for (int k = 0; k < Network::kOutputs; ++k) target[k] -= turn.luck[k];
      played_.totals.corrected_result -= turn.luck[0];
      if (turn.end >= 0) {
        played_.examples[turn.end].target = target;
        played_.totals.squared_error += (target[0] - turn.chosen[0]) * (target[0] - turn.chosen[0]);
        ++played_.totals.turns;
      }
      // What exploring gave away does not count against the turns before.
      for (int k = 0; k < Network::kOutputs; ++k) {
        target[k] = turn.best[k] + options_.lambda * (target[k] - turn.chosen[k]);
      }
      if (turn.start >= 0) played_.examples[turn.start].target = target;
    }
  }

  const Pandemic& game_;
  SelfPlayOptions options_;
  Chance chance_;
  Rng rng_;
  QuickTurn search_;
  AfterDraw after_draw_;
  SiblingSampler siblings_;
  NetworkEvaluator evaluator_;
  InputEncoder encoder_;
  std::vector<TurnNotes> turns_;
  SelfPlayGame played_;
};

}  // namespace

SelfPlayGame play_and_label(const Pandemic& game, const Network& network, std::uint64_t seed,
                            SelfPlayOptions options) {
  return SelfPlayer(game, network, seed, options).play();
}

}  // namespace kibitz::pandemic
