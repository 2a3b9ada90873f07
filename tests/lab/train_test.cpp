#include "lab/fit/train.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "support/scratch.hpp"

namespace kibitz::lab {
namespace {

// Its weights list the rounds that made them.
class CountingTraining final : public Training {
 public:
  explicit CountingTraining(char mark) : mark_(mark) {}

  [[nodiscard]] std::int64_t games_played() const override { return std::ssize(rounds_); }
  TrainingRound play_round(int /*threads*/) override {
    rounds_ += mark_;
    return {1, 0.5, 0.25};
  }
  [[nodiscard]] std::string weights() const override { return rounds_; }
  [[nodiscard]] std::string checkpoint() const override { return rounds_; }
  void resume(std::string_view checkpoint) override { rounds_ = checkpoint; }

 private:
  char mark_;
  std::string rounds_;
};

Trainer counting_trainer(char mark) {
  return {.agent = "counter", .start = [mark](const TrainingPlan& /*plan*/) {
            return std::make_unique<CountingTraining>(mark);
          }};
}

TEST(TrainingRun, GoesOnFromItsCheckpointAfterACrash) {
  const testing::ScratchDir folder;
  const TrainingJob job{{.rules = {}, .games = 5}, folder.path()};
  const auto crash = [](const CurvePoint& point, std::int64_t /*resumed_at*/) {
    if (point.games == 2) throw std::logic_error("crash");
  };
  EXPECT_THROW(train(counting_trainer('a'), job, crash), std::logic_error);
  EXPECT_EQ(train(counting_trainer('b'), job, crash), 5);
  EXPECT_EQ(read_file(folder.path() / kWeightsFile), "aabbb");
  EXPECT_EQ(std::ranges::count(read_file(folder.path() / "curve.csv"), '\n'), 6);
}

TEST(TrainingRun, ACheckpointOfVersion1StillOpens) {
  const testing::ScratchDir folder;
  write_file(folder.path() / "checkpoint.bin",
             read_file(testing::source_path("tests/lab/checkpoint_v1.bin")));
  train(counting_trainer('b'), {{.rules = {}, .games = 5}, folder.path()}, [](auto&&...) {});
  EXPECT_EQ(read_file(folder.path() / kWeightsFile), "aabbb");
}

}  // namespace
}  // namespace kibitz::lab
