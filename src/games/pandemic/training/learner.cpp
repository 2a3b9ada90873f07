#include "games/pandemic/training/learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/portable_math.hpp"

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
// The mean reaches back over the steps so far, divided by this.
constexpr float kAveragesInRun = 20;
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
  nn::add_row(sum, more.data(), factor);
}

// Returns the change.
template <class Floats>
Floats adam(Floats& value, Floats& mean, Floats& square, const Floats& slope, nn::AdamStep step,
            float decay) {
  step.decay = decay;
  Floats change = slope;
  nn::adam(step, {value, mean.data(), square.data()}, change.data());
  return change;
}

std::size_t terms_in_first(int tables) {
  std::size_t count = 0;
  for (const FactTable& table : kTables.first(tables)) count += term_count(table);
  return count;
}

template <class Self, class Archive>
void pass_real(Self& network, Archive& archive, int rows = kFacts.rows) {
  archive.span(std::span(network.rows).first(rows));
  archive(network.head);
}

}  // namespace

Learner::Learner(Rng& rng) : terms_(terms_in_first(kFacts.count)) {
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
    : terms_(terms_in_first(kFacts.count)),
      weights_(RealNetwork::from(start)),
      averaged_(weights_) {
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

void Learner::step(std::span<const Example> examples, std::span<const Siblings> siblings,
                   float rate, Rng& rng) {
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
  if (!siblings.empty()) {
    const double share =
        static_cast<double>(siblings.size()) / static_cast<double>(examples.size());
    for (auto left = static_cast<int>(kBatch * share + rng.unit()); left > 0; --left) {
      gradient_.add(weights_, siblings[rng.below(siblings.size())]);
    }
  }

  const auto steps = static_cast<double>(++steps_);
  const auto correction = [&](double memory) {
    return static_cast<float>(1 / (1 - portable_exp(steps * portable_log(memory))));
  };
  const StepSize size{{.rate = rate,
                       .mean_memory = kMeanMemory,
                       .square_memory = kSquareMemory,
                       .mean_scale = correction(kMeanMemory),
                       .square_scale = correction(kSquareMemory),
                       .epsilon = kEpsilon},
                      std::max(kInputNovelty, static_cast<float>(1 / steps))};
  Term* terms = terms_.data();
  for (const FactTable& table : kTables) {
    fit_table(table, terms, size);
    terms += term_count(table);
  }
  fit_head(size);
  if (steps_ % kStepsPerAverage == 0) average();
}

void Learner::fit_table(const FactTable& table, Term* terms, const StepSize& size) {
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
    fit_term(terms[cell], table.kind, slope, used, size);
  });
  Term* line = terms + table.cells();
  for (int axis = 0; axis < axes; line += table.axes[axis++].size) {
    StepSize slower = size;
    slower.adam.rate *= step_scale(table.axes[axis]);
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
                       const StepSize& size) {
  const auto index = static_cast<std::size_t>(kind);
  term.usual += size.novelty * (uses / std::max(1.0F, gradient_.parts[index]) - term.usual);
  Hidden slope = raw_slope;
  add_times(slope, gradient_.slopes.head.biases[index], -term.usual);
  const Hidden change = adam(term.value, term.mean, term.square, slope, size.adam, kTermDecay);
  add_times(weights_.head.biases[index], change, -term.usual);
}

void Learner::fit_head(const StepSize& size) {
  RealNetwork::Head& head = weights_.head;
  RealNetwork::Head& slopes = gradient_.slopes.head;
  nn::AdamStep slower = size.adam;
  slower.rate *= kHeadRate;
  for (int kind = 0; kind < kPartKinds; ++kind) {
    adam(head.biases[kind], head_means_.biases[kind], head_squares_.biases[kind],
         slopes.biases[kind], size.adam, 0);
  }
  for (int i = 0; i < Network::kPooled; ++i) {
    usual_pooled_[i] += size.novelty * (gradient_.pooled[i / Network::kWidth][i % Network::kWidth] /
                                            gradient_.boards +
                                        1e-12F - usual_pooled_[i]);
    add_times(slopes.second[i], slopes.second_biases, -usual_pooled_[i]);
    const auto change = adam(head.second[i], head_means_.second[i], head_squares_.second[i],
                             slopes.second[i], slower, kHeadDecay);
    add_times(head.second_biases, change, -usual_pooled_[i]);
  }
  adam(head.second_biases, head_means_.second_biases, head_squares_.second_biases,
       slopes.second_biases, size.adam, 0);
  for (int k = 0; k < Network::kOutputs; ++k) {
    adam(head.outputs[k], head_means_.outputs[k], head_squares_.outputs[k], slopes.outputs[k],
         slower, kHeadDecay);
  }
  adam(head.output_biases, head_means_.output_biases, head_squares_.output_biases,
       slopes.output_biases, size.adam, 0);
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
void Learner::average() {
  const float novelty =
      std::clamp(kAveragesInRun * kStepsPerAverage / steps_, kAverageNovelty, 1.0F);
  const auto all = [&](auto& means, const auto& now) {
    for (std::size_t i = 0; i < means.size(); ++i)
      nn::move_towards(means[i], now[i].data(), novelty);
  };
  all(averaged_.rows, weights_.rows);
  all(averaged_.head.biases, weights_.head.biases);
  all(averaged_.head.second, weights_.head.second);
  all(averaged_.head.outputs, weights_.head.outputs);
  nn::move_towards(averaged_.head.second_biases, weights_.head.second_biases.data(), novelty);
  nn::move_towards(averaged_.head.output_biases, weights_.head.output_biases.data(), novelty);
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
  const bool first_version = unpacker.version() == 1;
  std::ranges::fill(terms_, Term());
  weights_ = averaged_ = {};
  const int tables = first_version ? kFacts.version_1_tables : kFacts.count;
  const int rows = first_version ? kFacts.version_1_rows : kFacts.rows;
  for (Term& term : std::span(terms_).first(terms_in_first(tables))) {
    for (Hidden* part : {&term.value, &term.mean, &term.square}) unpacker(*part);
    unpacker(term.usual);
  }
  pass_real(weights_, unpacker, rows);
  pass_real(averaged_, unpacker, rows);
  unpacker(head_means_);
  unpacker(head_squares_);
  unpacker(usual_pooled_);
  unpacker(steps_);
}

}  // namespace kibitz::pandemic
