#include <algorithm>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "fuzz/target.hpp"
#include "lab/fit/train.hpp"

// Weights and checkpoints. They are too large to be inputs and end with a digest, so an input is a
// list of changes to a good file, whose digest is then put right.

namespace kibitz::fuzz {
namespace {

// A change has 3 bytes for its place, counted round from the end of the first line, 1 for a number,
// and 4 that are written there, its square times. A number of 0 cuts the file off.
constexpr std::size_t kChangeBytes = 8;

std::string changed(std::string file, std::string_view changes) {
  const std::size_t first = file.find('\n') + 1;
  file.resize(file.size() - digest("").size());
  for (; changes.size() >= kChangeBytes && !file.empty(); changes.remove_prefix(kChangeBytes)) {
    const auto byte = [&](int i) -> std::size_t { return static_cast<std::uint8_t>(changes[i]); };
    const std::size_t place = (first + (byte(0) | byte(1) << 8 | byte(2) << 16)) % file.size();
    const std::size_t size = std::min(4 * byte(3) * byte(3), file.size() - place);
    for (std::size_t i = 0; i < size; ++i) file[place + i] = changes[4 + i % 4];
    if (size == 0) file.resize(place);
  }
  return file + digest(file);
}

// Each writes zeros at one place.
std::function<Inputs()> zeros_at(const std::vector<int>& places) {
  Inputs seeds;
  for (const int place : places) {
    seeds.push_back({static_cast<char>(place), static_cast<char>(place >> 8), 0, 1, 0, 0, 0, 0});
  }
  return [seeds] { return seeds; };
}

std::unique_ptr<Training> new_training(const std::string& name) {
  const GameType& game = catalog().game(name);
  return game.info().trainer->start({.rules = {game.rules()}, .games = 2});
}

Target weights_target(const std::string& game, const std::string& spec) {
  return {game + "_weights", zeros_at({0x2000}),
          [game, spec, good = std::string()](std::string_view input) mutable {
            constexpr int kSteps = 4;
            if (good.empty()) good = new_training(game)->weights();
            const std::string path = scratch_file("weights.bin", changed(good, input));
            short_game(*catalog().game(game).rules(), spec + "weights=" + path, kSteps);
          },
          true};
}

Target checkpoint_target(const std::string& game) {
  return {game + "_checkpoint", zeros_at({0, 4, 0x2000}),
          [game, training = std::shared_ptr<Training>(),
           good = std::string()](std::string_view input) mutable {
            if (!training) {
              training = new_training(game);
              good = training->checkpoint();
            }
            training->resume(changed(good, input));
            const std::int64_t played = training->games_played();
            require(played >= 0 && played <= 2, "a run resumes within its plan");
            require(!training->weights().empty(), "a resumed run has weights");
          }};
}

// With it, the checkpoint of a run holds little but the curve.
class IdleTraining final : public Training {
 public:
  [[nodiscard]] std::int64_t games_played() const override { return games_; }
  TrainingRound play_round(int /*threads*/) override {
    ++games_;
    return {1, 0.5, 0.25};
  }
  [[nodiscard]] std::string weights() const override { return "weights"; }
  [[nodiscard]] std::string checkpoint() const override { return "state"; }
  void resume(std::string_view /*checkpoint*/) override { games_ = kGames; }

  static constexpr std::int64_t kGames = 3;

 private:
  std::int64_t games_ = 0;
};

void train_idly() {
  const Trainer trainer{.agent = "", .start = [](const TrainingPlan& /*plan*/) {
                          return std::make_unique<IdleTraining>();
                        }};
  lab::train(trainer, {{.rules = {}, .games = IdleTraining::kGames}, scratch() / "run"},
             [](const lab::CurvePoint& /*point*/, std::int64_t /*resumed_at*/) {});
}

void run_training_run(std::string_view input) {
  static const std::string good = [] {
    train_idly();
    return read_file(scratch() / "run/checkpoint.bin");
  }();
  scratch_file("run/checkpoint.bin", changed(good, input));
  train_idly();
}

}  // namespace

Targets learning_targets() {
  Targets targets = {weights_target("pandemic", "value:"),
                     weights_target("breakthrough", "alphabeta:nodes=100,"),
                     checkpoint_target("pandemic"),
                     checkpoint_target("breakthrough"),
                     {"training_run", zeros_at({32, 40, 48}), run_training_run, true}};
  for (Target& target : targets) target.binary = true;
  return targets;
}

}  // namespace kibitz::fuzz
