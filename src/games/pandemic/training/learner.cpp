#include "games/pandemic/training/learner.hpp"

#include <cmath>

#include "core/portable_math.hpp"
#include "nn/lanes.hpp"
#include "nn/wide.hpp"

namespace kibitz::pandemic {
namespace {

constexpr float kMeanMemory = 0.9F;
constexpr float kSquareMemory = 0.998F;
// Against gradients that are sums over a batch. It also slows the terms of rare facts.
constexpr float kEpsilon = 0.35F;
// These keep the sums within 16 bits. Much more, and the network forgets all but its last games.
constexpr float kTermDecay = 0.005F;
constexpr float kHeadDecay = 0.01F;
constexpr float kHeadRate = 0.5F;
constexpr float kFirstSpread = 0.03F;
constexpr float kFirstBias = 0.2F;
constexpr int kStepsPerAverage = 8;
constexpr float kAverageNovelty = 0.005F;
constexpr float kInputNovelty = 0.02F;
constexpr int kLongestAxis = kMaxCities;

constexpr std::span<const FactTable> kTables(kFacts.all.data(), kFacts.count);

// A list of unordered values has only its cells' terms.
constexpr int axis_count(const FactTable& table) {
  int count = 0;
  for (const Axis axis : table.axes) count += axis.size > 1 ? 1 : 0;
  return count == 1 && !table.axes[0].ordered ? 0 : count;
}

constexpr int term_count(const FactTable& table) {
  int count = table.cells();
  for (int axis = 0; axis < axis_count(table); ++axis) count += table.axes[axis].size;
  return count;
}

// Steps add up along an ordered axis, so each is smaller.
float step_scale(Axis axis) { return axis.ordered ? std::sqrt(2.0F / axis.size) : 1; }

// Calls visit(cell, places) for each cell, with its place on each axis.
template <class Visit>
void for_each_cell(const FactTable& table, Visit visit) {
  std::array<int, 4> places{};
  for (int cell = 0; cell < table.cells(); ++cell) {
    visit(cell, places);
    for (int axis = 3; axis >= 0 && ++places[axis] == table.axes[axis].size; --axis)
      places[axis] = 0;
  }
}

template <class Floats>
void add_times(Floats& sum, const Floats& more, float factor = 1) {
  Lanes(more).add_to(sum, factor);
}

// Returns the change.
template <class Floats, class Pace>
Floats adam(Floats& __restrict value, Floats& __restrict mean, Floats& __restrict square,
            const Floats& __restrict slope, const Pace pace, float decay) {
  // Keeps the moments of an unused term away from denormal numbers, which are slow.
  constexpr float kTiny = 1e-12F;
  Floats change;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const float now = slope[i] + kTiny;
    mean[i] += (1 - kMeanMemory) * (now - mean[i]);
    square[i] += (1 - kSquareMemory) * (now * now - square[i]);
    change[i] = -pace.rate *
                (pace.mean_scale * mean[i] / (std::sqrt(pace.square_scale * square[i]) + kEpsilon) +
                 decay * value[i]);
    value[i] += change[i];
  }
  return change;
}

template <class Floats>
void move_towards(Floats& __restrict mean, const Floats& __restrict now, float novelty) {
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += novelty * (now[i] - mean[i]);
}

std::size_t all_terms() {
  std::size_t count = 0;
  for (const FactTable& table : kTables) count += term_count(table);
  return count;
}

template <class Self, class Archive>
void pass_real(Self& network, Archive& archive) {
  archive.span(std::span(network.rows));
  archive(network.head);
}

}  // namespace

Learner::Learner(Rng& rng) : terms_(all_terms()) {
  const auto scatter = [&](auto& floats, double spread) {
    for (float& value : floats) value = static_cast<float>(spread * rng.bell());
  };
  Term* terms = terms_.data();
  for (const FactTable& table : kTables) {
    Term* term = terms + table.cells();
    for (int axis = 0; axis < axis_count(table); ++axis) {
      for (int place = 0; place < table.axes[axis].size; ++place, ++term) {
        if (place > 0) scatter(term->value, kFirstSpread * step_scale(table.axes[axis]));
      }
    }
    compose(table, terms);
    terms = term;
  }
  for (Hidden& biases : weights_.head.biases) biases.fill(kFirstBias);
  for (auto& weights : weights_.head.second) scatter(weights, 0.5 / std::sqrt(Network::kPooled));
  for (auto& weights : weights_.head.outputs) scatter(weights, 0.5 / std::sqrt(Network::kSecond));
  averaged_ = weights_;
}

Learner::Learner(const Network& start)
    : terms_(all_terms()), weights_(RealNetwork::from(start)), averaged_(weights_) {
  // Each axis takes the mean of its cells, so that decay pulls a cell towards its neighbours.
  Term* terms = terms_.data();
  for (const FactTable& table : kTables) {
    for (int cell = 0; cell < table.cells(); ++cell) {
      terms[cell].value = weights_.rows[table.first_row + cell];
    }
    Term* line = terms + table.cells();
    for (int axis = 0; axis < axis_count(table); line += table.axes[axis++].size) {
      const int size = table.axes[axis].size;
      for_each_cell(table, [&](int cell, const std::array<int, 4>& places) {
        add_times(line[places[axis]].value, terms[cell].value, 1.0F * size / table.cells());
      });
      for_each_cell(table, [&](int cell, const std::array<int, 4>& places) {
        add_times(terms[cell].value, line[places[axis]].value, -1);
      });
      for (int place = size - 1; table.axes[axis].ordered && place > 0; --place) {
        add_times(line[place].value, line[place - 1].value, -1);
      }
    }
    terms = line;
  }
}

void Learner::step(std::span<const Example> examples, float rate, Rng& rng) {
  gradient_.begin(weights_);
  const Example* next = &examples[rng.below(examples.size())];
  const Example* after = &examples[rng.below(examples.size())];
  for (int i = 0; i < kBatch; ++i) {
    const Example& example = *std::exchange(next, after);
    after = &examples[rng.below(examples.size())];
    __builtin_prefetch(after);
    __builtin_prefetch(&after->target);
    for (std::size_t fact = 0; fact < next->facts.size(); fact += 32)
      __builtin_prefetch(&next->facts[fact]);
    gradient_.add(weights_, example);
  }

  const auto steps = static_cast<double>(++steps_);
  const auto correction = [&](double memory) {
    return static_cast<float>(1 / (1 - portable_exp(steps * portable_log(memory))));
  };
  const Pace pace{rate, correction(kMeanMemory), correction(kSquareMemory),
                  std::max(kInputNovelty, static_cast<float>(1 / steps))};
  Term* terms = terms_.data();
  for (const FactTable& table : kTables) {
    fit_table(table, terms, pace);
    terms += term_count(table);
  }
  fit_head(pace);
  if (steps_ % kStepsPerAverage == 0) average();
}

KIBITZ_WIDE void Learner::fit_table(const FactTable& table, Term* terms, const Pace& pace) {
  const int axes = axis_count(table);
  std::array<std::array<Hidden, kLongestAxis>, 4> slopes;
  std::array<std::array<float, kLongestAxis>, 4> uses{};
  for (int axis = 0; axis < axes; ++axis)
    std::fill_n(slopes[axis].begin(), table.axes[axis].size, Hidden{});
  for_each_cell(table, [&](int cell, const std::array<int, 4>& places) {
    const float used = std::exchange(gradient_.uses[table.first_row + cell], 0);
    // A fact that this batch did not meet keeps its own term, and its moments, as they are.
    if (used == 0) return;
    const Hidden slope = std::exchange(gradient_.slopes.rows[table.first_row + cell], {});
    for (int axis = 0; axis < axes; ++axis) {
      add_times(slopes[axis][places[axis]], slope);
      uses[axis][places[axis]] += used;
    }
    fit_term(terms[cell], table.kind, slope, used, pace);
  });
  Term* line = terms + table.cells();
  for (int axis = 0; axis < axes; line += table.axes[axis++].size) {
    Pace slower = pace;
    slower.rate *= step_scale(table.axes[axis]);
    for (int place = table.axes[axis].size - 1; place >= 0; --place) {
      if (table.axes[axis].ordered && place > 0) {
        add_times(slopes[axis][place - 1], slopes[axis][place]);
        uses[axis][place - 1] += uses[axis][place];
      }
      fit_term(line[place], table.kind, slopes[axis][place], uses[axis][place], slower);
    }
  }
  compose(table, terms);
}

void Learner::fit_term(Term& term, PartKind kind, const Hidden& raw_slope, float uses,
                       const Pace& pace) {
  const auto index = static_cast<std::size_t>(kind);
  term.usual += pace.novelty * (uses / std::max(1.0F, gradient_.parts[index]) - term.usual);
  Hidden slope = raw_slope;
  add_times(slope, gradient_.slopes.head.biases[index], -term.usual);
  const Hidden change = adam(term.value, term.mean, term.square, slope, pace, kTermDecay);
  add_times(weights_.head.biases[index], change, -term.usual);
}

KIBITZ_WIDE void Learner::fit_head(const Pace& pace) {
  RealNetwork::Head& head = weights_.head;
  RealNetwork::Head& slopes = gradient_.slopes.head;
  Pace slower = pace;
  slower.rate *= kHeadRate;
  for (int kind = 0; kind < kPartKinds; ++kind) {
    adam(head.biases[kind], head_means_.biases[kind], head_squares_.biases[kind],
         slopes.biases[kind], pace, 0);
  }
  for (int i = 0; i < Network::kPooled; ++i) {
    usual_pooled_[i] +=
        pace.novelty * (gradient_.pooled[i / Network::kWidth][i % Network::kWidth] / kBatch +
                        1e-12F - usual_pooled_[i]);
    add_times(slopes.second[i], slopes.second_biases, -usual_pooled_[i]);
    const auto change = adam(head.second[i], head_means_.second[i], head_squares_.second[i],
                             slopes.second[i], slower, kHeadDecay);
    add_times(head.second_biases, change, -usual_pooled_[i]);
  }
  adam(head.second_biases, head_means_.second_biases, head_squares_.second_biases,
       slopes.second_biases, pace, 0);
  for (int k = 0; k < Network::kOutputs; ++k) {
    adam(head.outputs[k], head_means_.outputs[k], head_squares_.outputs[k], slopes.outputs[k],
         slower, kHeadDecay);
  }
  adam(head.output_biases, head_means_.output_biases, head_squares_.output_biases,
       slopes.output_biases, pace, 0);
}

void Learner::compose(const FactTable& table, const Term* terms) {
  const int axes = axis_count(table);
  std::array<std::array<Hidden, kLongestAxis>, 4> lines;
  const Term* term = terms + table.cells();
  for (int axis = 0; axis < axes; ++axis) {
    for (int place = 0; place < table.axes[axis].size; ++place) {
      lines[axis][place] = term++->value;
      if (table.axes[axis].ordered && place > 0)
        add_times(lines[axis][place], lines[axis][place - 1]);
    }
  }
  for_each_cell(table, [&](int cell, const std::array<int, 4>& places) {
    Hidden row = terms[cell].value;
    for (int axis = 0; axis < axes; ++axis) add_times(row, lines[axis][places[axis]]);
    weights_.rows[table.first_row + cell] = row;
  });
}

// The mean reaches further back as training goes on.
KIBITZ_WIDE void Learner::average() {
  const float novelty = std::clamp(20.0F * kStepsPerAverage / steps_, kAverageNovelty, 1.0F);
  const auto all = [&](auto& means, const auto& now) {
    for (std::size_t i = 0; i < means.size(); ++i) move_towards(means[i], now[i], novelty);
  };
  all(averaged_.rows, weights_.rows);
  all(averaged_.head.biases, weights_.head.biases);
  all(averaged_.head.second, weights_.head.second);
  all(averaged_.head.outputs, weights_.head.outputs);
  move_towards(averaged_.head.second_biases, weights_.head.second_biases, novelty);
  move_towards(averaged_.head.output_biases, weights_.head.output_biases, novelty);
}

void Learner::save(Packer& packer) const {
  for (const Term& term : terms_) {
    packer(std::array{term.value, term.mean, term.square});
    packer(term.usual);
  }
  pass_real(weights_, packer);
  pass_real(averaged_, packer);
  packer(std::array{head_means_, head_squares_});
  packer(usual_pooled_);
  packer(steps_);
}

void Learner::load(Unpacker& unpacker) {
  for (Term& term : terms_) {
    for (Hidden* part : {&term.value, &term.mean, &term.square}) unpacker(*part);
    unpacker(term.usual);
  }
  pass_real(weights_, unpacker);
  pass_real(averaged_, unpacker);
  unpacker(head_means_);
  unpacker(head_squares_);
  unpacker(usual_pooled_);
  unpacker(steps_);
}

}  // namespace kibitz::pandemic
