#include "games/pandemic/training/self_play.hpp"

#include "core/portable_math.hpp"
#include "games/pandemic/agents/learned/after_draw.hpp"
#include "games/pandemic/agents/learned/futures.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"

// Temporal-difference learning, TD(lambda), with the luck taken out: each target has the value
// after the real draw subtracted, and the mean value after some sampled draws added. That leaves
// its expectation alone and removes most of its noise.

namespace kibitz::pandemic {
namespace {

constexpr SearchOptions kSelfPlaySearch{.width = 24, .futures = 4};
constexpr int kLuckSamples = 10;
// In this share of turns the end is chosen with noise of this size, in log-odds.
constexpr double kExploringTurns = 0.25;
constexpr double kExploringNoise = 0.1;
// Starts of turns teach little that their ends do not, so only some are kept.
constexpr double kStartsKept = 0.5;
// A game teaches little once it is this close to certain, so only some are played on.
constexpr float kDecidedWithin = 0.025F;
constexpr double kDecidedPlayedOn = 0.25;

struct TurnNotes {
  // Places in the lesson's examples; either may be absent.
  int start = -1;
  int end = -1;
  EndingChances best{};
  EndingChances chosen{};
  EndingChances luck{};
};

class LessonGame {
 public:
  LessonGame(const Pandemic& game, const Network& network, std::uint64_t seed,
             SelfPlayOptions self_play_options)
      : game_(game),
        self_play_options_(self_play_options),
        chance_(derive_seed(seed, 0)),
        rng_(derive_seed(seed, 1)),
        search_(game, network, kSelfPlaySearch),
        after_draw_(game, network, kSelfPlaySearch),
        evaluator_(game, network),
        encoder_(game) {}

  SelfPlayGame play() && {
    State state = game_.start(chance_);
    set_targets(play_turns(state));
    return std::move(lesson_);
  }

 private:
  // Returns the prospects where play stopped.
  EndingChances play_turns(State& state) {
    const bool to_the_end = self_play_options_.tutored > 0 || rng_.unit() < kDecidedPlayedOn;
    while (!state.board.over()) {
      TurnNotes& notes = turns_.emplace_back();
      View view = Pandemic::view(state);
      if (rng_.unit() < kStartsKept) notes.start = keep(view, Moment::kTurnStart);
      state.board = view.board =
          self_play_options_.tutored > 0 ? tutored_end(view, notes) : own_end(view, notes);
      const bool decided = std::min(notes.best[0], 1 - notes.best[0]) < kDecidedWithin;
      if (state.board.over() || (decided && !to_the_end)) return notes.chosen;
      notes.end = keep(view, Moment::kTurnEnd);
      notes.luck = luck_of_draw(state, view);
      if (self_play_options_.tutored > 0) {
        coast(game_, state, chance_);
      } else {
        after_draw_.play_out(state, chance_, rng_);
      }
    }
    return evaluator_.ending_chances(state.board);
  }

  int keep(const View& view, Moment moment) {
    lesson_.examples.push_back(Example::of(game_, encoder_, view, moment));
    return static_cast<int>(lesson_.examples.size() - 1);
  }

  Board own_end(const View& view, TurnNotes& notes) {
    const std::vector<ValueSearch::End>& ends = search_.run(view, game_.all_seats());
    Board board = search_.board(ends[0]);
    notes.best = notes.chosen = search_.evaluator().ending_chances(board);
    if (rng_.unit() >= kExploringTurns) return board;
    std::pair<double, std::size_t> choice{-HUGE_VAL, 0};
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const double gumbel = -portable_log(-portable_log(0.000001 + 0.999998 * rng_.unit()));
      choice = std::max(choice, {ends[i].score + kExploringNoise * gumbel, i});
    }
    board = search_.board(ends[choice.second]);
    notes.chosen = search_.evaluator().ending_chances(board);
    return board;
  }

  Board tutored_end(const View& view, TurnNotes& notes) {
    constexpr TurnLimits kTutorLimits{.width = 10};
    const std::unique_ptr<Evaluator> formula = formula_evaluator(game_, {});
    TurnSearch tutor(game_, kTutorLimits);
    std::vector<TurnSearch::Node>& ends = tutor.run(view, game_.all_seats(), formula.get());
    keep_best(ends, 0, self_play_options_.tutored);
    evaluator_.look_at(view, Moment::kTurnEnd);
    for (TurnSearch::Node& end : ends) end.score = evaluator_.score(tutor.board(end));
    const Board board = tutor.board(*std::min_element(ends.begin(), ends.end()));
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
    lesson_.skill = target[0];
    std::ranges::reverse(turns_);
    for (const TurnNotes& turn : turns_) {
      for (int k = 0; k < Network::kOutputs; ++k) target[k] -= turn.luck[k];
      lesson_.skill -= turn.luck[0];
      if (turn.end >= 0) {
        lesson_.examples[turn.end].target = target;
        lesson_.squared_error += (target[0] - turn.chosen[0]) * (target[0] - turn.chosen[0]);
        ++lesson_.turns;
      }
      // What exploring gave away does not count against the turns before.
      for (int k = 0; k < Network::kOutputs; ++k) {
        target[k] = turn.best[k] + self_play_options_.lambda * (target[k] - turn.chosen[k]);
      }
      if (turn.start >= 0) lesson_.examples[turn.start].target = target;
    }
  }

  const Pandemic& game_;
  SelfPlayOptions self_play_options_;
  Chance chance_;
  Rng rng_;
  ValueSearch search_;
  AfterDraw after_draw_;
  NetworkEvaluator evaluator_;
  InputEncoder encoder_;
  std::vector<TurnNotes> turns_;
  SelfPlayGame lesson_;
};

}  // namespace

SelfPlayGame play_lesson(const Pandemic& game, const Network& network, std::uint64_t seed,
                         SelfPlayOptions self_play_options) {
  return LessonGame(game, network, seed, self_play_options).play();
}

}  // namespace kibitz::pandemic
