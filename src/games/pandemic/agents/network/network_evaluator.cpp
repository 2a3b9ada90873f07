#include "games/pandemic/agents/network/network_evaluator.hpp"

#include <algorithm>

#include "core/portable_math.hpp"
#include "games/pandemic/agents/network/encode_board.hpp"

namespace kibitz::pandemic {

struct NetworkEvaluator::Sink {
  template <class List>
  const std::int16_t* sum_of(const FactGroup<List>& group, KeptGroups& kept) {
    static constexpr Hidden kZeros{};
    const auto [sum, is_new] = kept.claim(group.key);
    if (is_new) {
      Facts facts;
      group.list(facts);
      nn::sum_rows({std::array{kZeros.data()}, table, facts}, sum);
    }
    return sum.data();
  }

  template <class List, class... Lists>
  void part(PartKind kind, const FactGroup<List>& changing, const FactGroup<Lists>&... steady) {
    const auto index = static_cast<std::size_t>(kind);
    const auto [share, is_new] =
        self.parts_.claim(joined_keys(changing.key, (self.encoder_.view_key() ^ ... ^ steady.key)));
    if (is_new) {
      [[maybe_unused]] std::size_t next = 0;
      const std::array<const std::int16_t*, 1 + sizeof...(steady)> sums = {
          self.setting_[index].data(), sum_of(steady, self.groups_[next++])...};
      Facts facts;
      changing.list(facts);
      self.network_.second[index].run({sums, table, facts},
                                      Network::kCeiling * Network::kFirstScale, share);
    }
    const std::int32_t* __restrict more = share.data();
    for (std::size_t unit = 0; unit < second.size(); ++unit) {
      second[unit] += static_cast<std::uint32_t>(more[unit]);
    }
  }

  NetworkEvaluator& self;
  const std::int16_t* table;
  // Unsigned, so that sums wrap round as they do in the layer.
  nn::Row<std::uint32_t, Network::kSecond> second{};
};

float chance_from_log_odds(float log_odds) {
  return static_cast<float>(1 / (1 + portable_exp(-log_odds)));
}

[[gnu::flatten]] void NetworkEvaluator::look_at(const View& view, Moment moment) {
  // So it is when several ends of a turn meet one future.
  if (encoder_.sees(view, moment)) return;
  encoder_.look_at(view, moment);
  Facts facts;
  encoder_.setting(facts);
  for (int kind = 0; kind < kPartKinds; ++kind) {
    Facts own;
    for (const Fact fact : facts) own.push_back(kFacts.for_kind(fact, kind));
    const std::array biases = {network_.biases[kind].data()};
    nn::sum_rows({biases, network_.rows[0].data(), own}, setting_[kind]);
  }
}

[[gnu::flatten]] void NetworkEvaluator::run(const Board& board) {
  constexpr float kUnscale = 1.0F / (Network::kFirstScale * Network::kSecondScale);
  Sink sink{*this, network_.rows[0].data()};
  encoder_.describe(board, sink);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    const float sum = static_cast<float>(static_cast<std::int32_t>(sink.second[unit])) * kUnscale +
                      network_.second_biases[unit];
    second_[unit] = std::max(sum, Network::kLeak * sum);
  }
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
