#include "games/breakthrough/training/self_play.hpp"

#include <cmath>

#include "games/breakthrough/agents/tactics.hpp"
#include "games/breakthrough/training/learner.hpp"
#include "nn/packed_file.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

using SelfPlaySearch = AlphaBeta<Race, Network>;

constexpr PackedFormat kEvaluationCheckpoint{"kibitz breakthrough checkpoint", 1};
constexpr std::int64_t kGamesInRound = 500;
// For each move of the last round. Earlier rounds think less, since they know less.
constexpr int kLastNodes = 800;
constexpr std::size_t kSelfPlayTableBytes = 1 << 18;
// Random moves bring in positions that the network would never choose.
constexpr std::size_t kMostOpeningPlies = 16;
constexpr std::size_t kRandomMoveOdds = 30;
// The share of a position's target that comes from later in the game rather than its own search.
// Like the learning rate, it falls steadily from the first round to the last.
constexpr double kFirstLookAhead = 0.7;
constexpr double kLastLookAhead = 0.6;
// The latest share of all examples that is still learnt from, and how often each is seen.
constexpr double kRemembered = 0.7;
constexpr std::size_t kUses = 12;
constexpr double kFirstRate = 0.0015;
constexpr double kLastRate = 0.00005;
constexpr double kFirstShareOfNodes = 0.25;

struct PlayedPly {
  Example example;
  bool quiet;
  // The next position says nothing about this one.
  bool left_to_chance;
};

// Adds the quiet positions of one game, with TD(lambda) targets over the search's scores.
void play_for_examples(SelfPlaySearch& search, Budget budget, double look_ahead, Rng& rng,
                       std::vector<Example>& examples) {
  Position position;
  std::vector<PlayedPly> plies;
  const std::size_t opening = 2 + rng.below(kMostOpeningPlies - 1);
  Tactics<MoveSet> tactics = Race::tactics(position);
  for (std::size_t ply = 0; !tactics.settled(); ++ply, tactics = Race::tactics(position)) {
    const Hints<MoveSet> hints = Race::hints(position);
    const MoveSet safe = tactics.moves - hints.sacrifices;
    const MoveSet& choices = safe.empty() ? tactics.moves : safe;
    Move move = choices[rng.below(choices.size())];
    if (ply >= opening) {
      const SelfPlaySearch::Line line = search.search(position, {budget}).front();
      const bool random = rng.below(kRandomMoveOdds) == 0;
      const bool quiet =
          tactics.standing == Standing::kOpen && !hints.gains.contains(line.moves.front());
      plies.push_back({{position, static_cast<float>(win_chance(line.score))}, quiet, random});
      if (!random) move = line.moves.front();
    }
    position = position.after(move);
  }
  double later = tactics.standing == Standing::kWon ? 1 : 0;
  for (std::size_t i = plies.size(); i-- > 0;) {
    const auto& [example, quiet, left_to_chance] = plies[i];
    const double share = left_to_chance ? 0 : look_ahead;
    later = (1 - share) * example.chance + share * (1 - later);
    if (quiet) examples.push_back({example.position, static_cast<float>(later)});
  }
}

double error_on(const Network& network, std::span<const Example> examples) {
  double sum = 0;
  for (const Example& example : examples) {
    const double miss = win_chance(network.score(example.position)) - example.chance;
    sum += miss * miss;
  }
  return std::sqrt(sum / static_cast<double>(examples.size()));
}

class EvaluationTraining final : public Training {
 public:
  explicit EvaluationTraining(const TrainingPlan& plan)
      : planned_(plan.games), rng_(plan.seed), learner_(rng_) {
    if (!plan.start.empty()) throw InputError("breakthrough trains from nothing: leave out --from");
  }

  [[nodiscard]] std::int64_t games_played() const override { return games_; }

  // Plays with the latest network, and then fits the next one.
  TrainingRound play_round(int /*threads*/) override {
    const std::int64_t games = std::min(kGamesInRound, planned_ - games_);
    games_ += games;
    const double progress = static_cast<double>(games_) / static_cast<double>(planned_);
    const auto between = [&](double first, double last) {
      return first + (last - first) * progress;
    };
    const Network network = learner_.network();
    SelfPlaySearch search(network, {}, kSelfPlayTableBytes);
    const Budget budget{static_cast<std::uint64_t>(kLastNodes * between(kFirstShareOfNodes, 1))};
    const std::size_t old = examples_.size();
    for (int game = 0; game < games; ++game) {
      play_for_examples(search, budget, between(kFirstLookAhead, kLastLookAhead), rng_, examples_);
    }
    const std::span<const Example> all(examples_);
    const auto recent = all.last(static_cast<std::size_t>(kRemembered * all.size()));
    if (recent.empty() || all.size() == old) return {games};
    const auto rate = static_cast<float>(between(kFirstRate, kLastRate));
    for (std::size_t seen = 0; seen < kUses * (all.size() - old); seen += Learner::kBatch) {
      learner_.step(recent, rate, rng_);
    }
    return {games, {}, error_on(network, all.subspan(old))};
  }

  [[nodiscard]] std::string weights() const override { return learner_.network().bytes(); }

  // The examples are left out: a resumed run gathers new ones.
  [[nodiscard]] std::string checkpoint() const override {
    Packer packer(kEvaluationCheckpoint);
    packer(games_);
    packer(rng_);
    Learner::pass(learner_, packer);
    return packer.finish();
  }

  void resume(std::string_view checkpoint) override {
    Unpacker unpacker(kEvaluationCheckpoint, checkpoint);
    unpacker(games_);
    unpacker(rng_);
    Learner::pass(learner_, unpacker);
    unpacker.finish();
    if (games_ < 0 || games_ > planned_) {
      throw InputError("the file is damaged: it counts games that the run does not have");
    }
  }

 private:
  std::int64_t planned_;
  std::int64_t games_ = 0;
  Rng rng_;
  Learner learner_;
  std::vector<Example> examples_;
};

}  // namespace

std::shared_ptr<const Trainer> evaluation_trainer() {
  return std::make_shared<const Trainer>(
      Trainer{.agent = "alphabeta", .usual_games = 75'000, .start = [](const TrainingPlan& plan) {
                return std::make_unique<EvaluationTraining>(plan);
              }});
}

}  // namespace kibitz::breakthrough
