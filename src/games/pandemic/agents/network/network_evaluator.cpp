#include "games/pandemic/agents/network/network_evaluator.hpp"

#include "core/portable_math.hpp"
#include "nn/lanes.hpp"
#include "nn/wide.hpp"

namespace kibitz::pandemic {
namespace {

using HiddenSum = Lanes<Network::Hidden>;

[[gnu::always_inline]] inline HiddenSum with_rows(const Network::Hidden& start,
                                                  const Network::Hidden* rows, const Facts& facts) {
  HiddenSum sum(start);
  for (const Row fact : facts) sum.add(rows[fact]);
  return sum;
}

// Four units at a time share the loads of their inputs. Sums are unsigned so that a file of absurd
// weights cannot cause an overflow.
void second_layer(const Network& network, const Network::Pooled& pooled,
                  std::array<float, Network::kSecond>& units) {
  std::array<std::int32_t, Network::kSecond> sums;
  for (int unit = 0; unit < Network::kSecond; unit += 4) {
    const Network::Pooled* weights = &network.second[unit];
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    std::uint32_t d = 0;
    for (int i = 0; i < Network::kPooled; ++i) {
      a += static_cast<std::uint32_t>(pooled[i] * weights[0][i]);
      b += static_cast<std::uint32_t>(pooled[i] * weights[1][i]);
      c += static_cast<std::uint32_t>(pooled[i] * weights[2][i]);
      d += static_cast<std::uint32_t>(pooled[i] * weights[3][i]);
    }
    sums[unit] = static_cast<std::int32_t>(a);
    sums[unit + 1] = static_cast<std::int32_t>(b);
    sums[unit + 2] = static_cast<std::int32_t>(c);
    sums[unit + 3] = static_cast<std::int32_t>(d);
  }
  constexpr float kUnscale = 1.0F / (Network::kFirstScale * Network::kSecondScale);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    const float sum = static_cast<float>(sums[unit]) * kUnscale + network.second_biases[unit];
    units[unit] = std::max(sum, Network::kLeak * sum);
  }
}

}  // namespace

struct NetworkEvaluator::Sink {
  void part(PartKind kind, const Facts& facts) {
    pool(kind, with_rows(self.setting_[static_cast<int>(kind)], rows, facts));
  }
  void cubes(Color color, const Facts& facts) {
    with_rows(self.setting_[static_cast<int>(PartKind::kCubes)], rows, facts)
        .store(self.cubes_[color]);
  }
  void cubes_part(Color color, const Facts& facts) {
    pool(PartKind::kCubes, with_rows(self.cubes_[color], rows, facts));
  }
  void pool(PartKind kind, HiddenSum&& sum) {
    sum.clamp(0, Network::kCeiling * Network::kFirstScale);
    sum.add_to(self.pools_[static_cast<int>(kind)]);
  }

  NetworkEvaluator& self;
  const Hidden* rows;
};

float chance_from_log_odds(float log_odds) {
  return static_cast<float>(1 / (1 + portable_exp(-log_odds)));
}

KIBITZ_WIDE void NetworkEvaluator::look_at(const View& view, Moment moment) {
  encoder_.look_at(view, moment);
  Facts facts;
  encoder_.setting(facts);
  for (std::size_t kind = 0; kind < kPartKinds; ++kind) {
    with_rows(network_.biases[kind], &network_.rows[kind * kFacts.setting_rows], facts)
        .store(setting_[kind]);
  }
}

KIBITZ_WIDE void NetworkEvaluator::run(const Board& board) {
  pools_ = {};
  Sink sink{*this, network_.rows.data()};
  describe(game_, encoder_, board, sink);
  second_layer(network_, std::bit_cast<Network::Pooled>(pools_), second_);
}

float NetworkEvaluator::output(int ending) const {
  // Eight running sums, in an order that does not depend on the width of the vectors.
  std::array<float, 8> sums{};
  for (int unit = 0; unit < Network::kSecond; unit += 8) {
    for (int i = 0; i < 8; ++i) sums[i] += second_[unit + i] * network_.outputs[ending][unit + i];
  }
  return network_.output_biases[ending] + ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
         ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

float NetworkEvaluator::score(const Board& board) {
  if (board.over()) return board.ending == Ending::kCured ? kCertain : -kCertain;
  run(board);
  // Written so that a value that is no number comes out as the lowest.
  return std::min(kCertain - 1, std::max(1 - kCertain, output(0)));
}

EndingChances NetworkEvaluator::ending_chances(const Board& board) {
  EndingChances ending_chances{};
  if (board.over()) {
    ending_chances[static_cast<int>(board.ending) - 1] = 1;
    return ending_chances;
  }
  ending_chances[0] = chance_from_log_odds(score(board));
  for (int i = 1; i < Network::kOutputs; ++i) ending_chances[i] = chance_from_log_odds(output(i));
  return ending_chances;
}

EndingChances NetworkEvaluator::at_turn_start(const State& state) {
  if (!state.board.over()) look_at(Pandemic::view(state), Moment::kTurnStart);
  return ending_chances(state.board);
}

}  // namespace kibitz::pandemic
