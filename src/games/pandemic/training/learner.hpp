#pragma once

#include <span>
#include <vector>

#include "games/pandemic/training/gradient.hpp"
#include "nn/packed_file.hpp"
#include "nn/real_layers.hpp"

namespace kibitz::pandemic {

// Fits a network to examples with AdamW (Loshchilov and Hutter).
//
// A fact's row is learned as a sum: a term of its own, and one for its place on each axis of its
// table. On an ordered axis that is the sum of a step for each place up to its own. So a rare fact
// starts out like its neighbours. Each term's input is centred on its running mean, which keeps the
// steps of all terms from adding up to one noisy bias.
class Learner {
 public:
  explicit Learner(Rng& rng);
  explicit Learner(const Network& start);

  // One step on a batch drawn from `examples`, and on a like share of `siblings`.
  void step(std::span<const Example> examples, std::span<const Siblings> siblings, float rate,
            Rng& rng);
  // A running mean of the recent weights, which is less noisy than the last.
  [[nodiscard]] Network network() const { return averaged_.rounded(); }

  void save(Packer& packer) const;
  // Of version 1 too, which has fewer tables. The others are left as 0.
  void load(Unpacker& unpacker);

  static constexpr int kBatch = 512;

 private:
  using Hidden = RealNetwork::Hidden;

  struct Term {
    Hidden value{};
    Hidden mean{};
    Hidden square{};
    // How often a part has this term, on average.
    float usual = 0;
  };
  struct StepSize {
    nn::AdamStep adam;
    // The weight of this batch in the running means of the inputs.
    float novelty;
  };

  void fit_table(const FactTable& table, Term* terms, const StepSize& size);
  void fit_term(Term& term, PartKind kind, const Hidden& raw_slope, float uses,
                const StepSize& size);
  void fit_head(const StepSize& size);
  void compose(const FactTable& table, const Term* terms);
  void average();

  // For each table, its cells' terms and then those of its axes.
  std::vector<Term> terms_;
  RealNetwork weights_;
  RealNetwork averaged_;
  RealNetwork::Head head_means_;
  RealNetwork::Head head_squares_;
  std::array<float, Network::kPooled> usual_pooled_{};
  std::int64_t steps_ = 0;
  Gradient gradient_;
};

}  // namespace kibitz::pandemic
