#include "bindings/episode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "core/catalog.hpp"

namespace kibitz::python {

Episode::Episode(const LearningOptions& options)
    : observations_(&require_observations(options.rules->type())),
      aids_(options.rules->type().extension<LearningAids>()),
      progress_(options.progress),
      skip_forced_(options.skip_forced) {
  const GameInfo& info = options.rules->type().info();
  if (progress_ != 0 && aids_ == nullptr) {
    throw InputError(info.name + " has no measure of progress beyond its own rewards");
  }
  for (const Seat seat : Seats::below(options.rules->seats())) {
    if (const std::optional<Entrant>& agent = options.agents.at(seat)) {
      seated_.push_back({agent->make_player(), Seats::of(seat), false});
    } else {
      learner_.insert(seat);
    }
  }
  if (!options.expert) return;
  for (const Seat seat : info.shared_control ? Seats::of(0) : learner_) {
    seated_.push_back(
        {options.expert->make_player(), info.shared_control ? learner_ : Seats::of(seat), true});
  }
}

void Episode::begin(std::unique_ptr<Match> match, std::uint64_t seed) {
  match_ = std::move(match);
  waiting_ = {};
  for (const Seat seat : Seats::below(match_->rules().seats())) first_totals_[seat] = total(seat);
  for (const Seated& each : seated_) {
    each.player->begin({*match_, each.seats}, derive_seed(seed, each.seats.first()));
  }
  play_to_decision();
}

void Episode::choose(Action action) {
  if (waiting_.empty()) throw InputError("no seat is waiting to choose; call reset");
  chosen_[waiting_.first()] = action;
  waiting_.erase(waiting_.first());
  if (waiting_.any()) return;
  play_step();
  play_to_decision();
}

double Episode::total(Seat seat) const {
  const double own = observations_->total_reward(*match_, seat);
  return progress_ == 0 ? own : own + progress_ * aids_->progress(*match_);
}

// True if the learner need not be asked.
bool Episode::choose_forced_moves() {
  for (const Seat seat : match_->to_act() & learner_) {
    if (!skip_forced_) return false;
    const std::span<const Action> legal = match_->legal(seat);
    std::optional<Action> move = aids_ != nullptr ? aids_->idle_move(*match_) : std::nullopt;
    if (legal.size() == 1) move = legal.front();
    if (!move) return false;
    chosen_[seat] = *move;
  }
  return true;
}

void Episode::ask(bool experts, Joint& moves) {
  for (const Seated& each : seated_) {
    if (each.is_expert != experts) continue;
    for (const Seat seat : match_->to_act() & each.seats) {
      moves[seat] = each.player->act({*match_, each.seats}, seat);
    }
  }
}

void Episode::play_step() {
  ask(false, chosen_);
  match_->apply(chosen_);
  for (const Seated& each : seated_) {
    each.player->observe({*match_, each.seats}, match_->steps().back());
    if (match_->over()) each.player->end({*match_, each.seats}, match_->outcome());
  }
}

void Episode::play_to_decision() {
  while (!match_->over() && choose_forced_moves()) play_step();
  ask(true, expert_moves_);
  waiting_ = match_->to_act() & learner_;
}

namespace {

class EpisodeBatch final : public Batch {
 public:
  EpisodeBatch(const LearningOptions& options, const BatchArrays& arrays,
               std::int64_t* expert_moves, int threads)
      : rules_(options.rules),
        observe_(require_observations(rules_->type()).observe),
        out_(arrays),
        expert_moves_(options.expert ? expert_moves : nullptr),
        threads_(threads) {
    rows_.reserve(arrays.games);
    for (std::size_t i = 0; i < arrays.games; ++i) rows_.push_back({Episode(options)});
  }

  void reset(std::uint64_t seed) override {
    seed_ = seed;
    for_each_row([&](std::size_t i) {
      deal(i, i);
      std::fill_n(out_.rewards + i * rules_->seats(), rules_->seats(), 0.0F);
      out_.done[i] = false;
      out_.scores[i] = 0;
      show(i);
    });
  }

  void step(const std::int64_t* actions) override {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Episode& episode = rows_[i].episode;
      if (episode.waiting().empty()) throw InputError("an agent has failed; call reset");
      const std::span<const Action> legal = episode.match().legal(episode.waiting().first());
      if (std::ranges::find(legal, actions[i]) == legal.end()) {
        throw InputError(fmt::format("action {} is not legal in game {}", actions[i], i));
      }
    }
    for_each_row([&](std::size_t i) {
      advance(i, static_cast<Action>(actions[i]));
      show(i);
    });
  }

 private:
  struct Row {
    Episode episode;
    std::uint64_t deal = 0;
    std::array<double, kMaxSeats> paid{};
  };

  template <class Work>
  void for_each_row(Work work) {
    const auto share = [&](std::size_t part) {
      for (std::size_t i = part; i < rows_.size(); i += threads_) work(i);
    };
    std::vector<std::future<void>> others;
    for (std::size_t part = 1; part < threads_; ++part) {
      others.push_back(std::async(std::launch::async, share, part));
    }
    share(0);
    for (std::future<void>& other : others) other.get();
  }

  // Passes over deals that end before the learner has a choice.
  void deal(std::size_t i, std::uint64_t number) {
    constexpr int kMostDealsPassed = 1000;
    Row& row = rows_[i];
    row.paid = {};
    for (int passed = 0; passed < kMostDealsPassed; ++passed) {
      row.deal = number + passed * rows_.size();
      const GameSeeds seeds = game_seeds(seed_, row.deal);
      row.episode.begin(rules_->start(seeds.chance), seeds.agents);
      if (row.episode.waiting().any()) return;
    }
    throw InputError("with these options, games end before the learner has a choice");
  }

  void advance(std::size_t i, Action action) {
    Row& row = rows_[i];
    row.episode.choose(action);
    for (const Seat seat : Seats::below(rules_->seats())) {
      const double total = row.episode.reward_so_far(seat);
      out_.rewards[i * rules_->seats() + seat] =
          static_cast<float>(total - std::exchange(row.paid[seat], total));
    }
    const Match& match = row.episode.match();
    out_.done[i] = match.over();
    out_.scores[i] = match.over() ? static_cast<float>(match.outcome().score) : 0;
    if (match.over()) deal(i, row.deal + rows_.size());
  }

  void show(std::size_t i) {
    const Episode& episode = rows_[i].episode;
    const Seat seat = episode.waiting().first();
    out_.seats[i] = seat;
    float* const observation = out_.observations + i * out_.observation_size;
    std::memset(observation, 0, out_.observation_size * sizeof(float));
    observe_(episode.match(), seat, Features(observation));
    const auto actions = static_cast<std::size_t>(rules_->action_count());
    bool* const mask = out_.masks + i * actions;
    std::memset(mask, 0, actions * sizeof(bool));
    for (const Action action : episode.match().legal(seat)) mask[action] = true;
    if (expert_moves_ != nullptr) expert_moves_[i] = episode.expert_move(seat);
  }

  std::shared_ptr<const Rules> rules_;
  decltype(Observations::observe) observe_;
  BatchArrays out_;
  std::int64_t* expert_moves_;
  std::size_t threads_;
  std::uint64_t seed_ = 0;
  std::vector<Row> rows_;
};

}  // namespace

std::unique_ptr<Batch> episode_batch(const LearningOptions& options, const BatchArrays& arrays,
                                     std::int64_t* expert_moves, int threads) {
  return std::make_unique<EpisodeBatch>(options, arrays, expert_moves, threads);
}

}  // namespace kibitz::python
