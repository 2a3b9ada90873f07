#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "core/catalog.hpp"
#include "core/match.hpp"

// Wraps a game in Rules and Match. Only the file that registers a game includes this.

namespace kibitz {
namespace detail {

template <DescribedGame G>
class TypedMatch final : public Match {
 public:
  using State = typename G::State;

  TypedMatch(const Rules& rules, std::uint64_t seed, Tape script)
      : Match(rules.shared_from_this(), seed, std::move(script)), game_(&game_of<G>(rules)) {
    Chance luck = chance();
    state_ = game_->start(luck);
    opened(list_moves());
  }

  TypedMatch(const Rules& rules, std::uint64_t seed, const State& state)
      : Match(rules.shared_from_this(), seed, {}), game_(&game_of<G>(rules)), state_(state) {
    opened(list_moves());
  }

  [[nodiscard]] std::span<const Action> legal(Seat seat) const override {
    if (seat >= kMaxSeats || !to_act().contains(seat)) return {};
    return moves_[Simultaneous<G> ? seat : 0];
  }

  [[nodiscard]] bool accepts(Seat seat, Action action) const override {
    const std::span<const Action> moves = legal(seat);
    if constexpr (requires { game_->accepts(state_, seat, action); }) {
      return !moves.empty() && game_->accepts(state_, seat, action);
    } else {
      return std::ranges::find(moves, action) != moves.end();
    }
  }

  [[nodiscard]] Json view_json(Seats seats) const override {
    return game_->view_json(game_->view(state_, seats));
  }

  [[nodiscard]] std::string view_text(Seats seats) const override {
    return game_->view_text(game_->view(state_, seats));
  }

  [[nodiscard]] std::vector<std::uint8_t> view_bytes(Seats seats) const override {
    typename G::View view = game_->view(state_, seats);
    if constexpr (requires { G::clear_unused(view); }) G::clear_unused(view);
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&view);
    return {bytes, bytes + rules().view_size()};
  }

  [[nodiscard]] Json last_events(Seats seats) const override {
    if (steps().empty()) return Json::array();
    Tape tape = last_draws();
    Chance luck(0, &tape);
    return game_->events(before_, steps().back().actions, luck, seats);
  }

  [[nodiscard]] Outcome outcome() const override {
    Outcome outcome = game_->outcome(state_);
    outcome.payoffs.clear();
    for (const Seat seat : Seats::below(game_->seats())) {
      outcome.payoffs.push_back(over() ? game_->payoff(state_, seat) : 0);
    }
    return outcome;
  }

  [[nodiscard]] std::unique_ptr<Match> clone() const override {
    return std::make_unique<TypedMatch>(*this);
  }

  [[nodiscard]] std::unique_ptr<Match> sample(Seats seats, Rng& rng) const override {
    const State world = game_->sample(game_->view(state_, seats), rng);
    return std::make_unique<TypedMatch>(rules(), rng.next(), world);
  }

 private:
  [[nodiscard]] const void* state() const override { return &state_; }

  Seats advance(const Joint& joint) override {
    before_ = state_;
    Chance luck = chance();
    apply_joint(*game_, state_, joint, luck);
    return list_moves();
  }

  Seats list_moves() {
    const Seats seats = game_->to_act(state_);
    for (const Seat seat : seats) game_->legal(state_, seat, moves_[Simultaneous<G> ? seat : 0]);
    return seats;
  }

  const G* game_;
  State state_{};
  State before_{};
  std::array<typename G::Moves, Simultaneous<G> ? kMaxSeats : 1> moves_;
};

template <DescribedGame G>
class TypedRules final : public Rules {
 public:
  TypedRules(const GameType& type, Options options)
      : Rules(type, std::move(options)), game_(this->options()) {}

  [[nodiscard]] int seats() const override { return game_.seats(); }
  [[nodiscard]] int action_count() const override { return game_.action_count(); }
  [[nodiscard]] std::string move_text(Action action) const override {
    return game_.move_text(action);
  }

  [[nodiscard]] std::optional<Action> parse_move(std::string_view text) const override {
    if constexpr (requires { game_.parse_move(text); }) {
      return game_.parse_move(text);
    } else {
      return Rules::parse_move(text);
    }
  }

  [[nodiscard]] std::unique_ptr<Match> start(std::uint64_t seed, Tape script) const override {
    return std::make_unique<TypedMatch<G>>(*this, seed, std::move(script));
  }

  [[nodiscard]] std::size_t view_size() const override {
    return std::is_trivially_copyable_v<typename G::View> ? sizeof(typename G::View) : 0;
  }

  [[nodiscard]] std::unique_ptr<Match> world_of(std::span<const std::uint8_t> view) const override {
    if constexpr (std::is_trivially_copyable_v<typename G::View>) {
      std::array<std::uint8_t, sizeof(typename G::View)> bytes{};
      assert(view.size() == bytes.size());
      std::ranges::copy(view, bytes.begin());
      Rng rng(0);
      const typename G::State world = game_.sample(std::bit_cast<typename G::View>(bytes), rng);
      return std::make_unique<TypedMatch<G>>(*this, rng.next(), world);
    } else {
      return nullptr;
    }
  }

 private:
  [[nodiscard]] const void* game() const override { return &game_; }

  G game_;
};

}  // namespace detail

// G is constructed from Options. If some defaults depend on other options, G has a static
// `complete(Options&)` that fills them in first.
template <DescribedGame G>
std::unique_ptr<GameType> game_type(GameInfo info) {
  return std::make_unique<GameType>(
      std::move(info), typeid(G),
      [](const GameType& type, Options options) -> std::shared_ptr<const Rules> {
        if constexpr (requires { G::complete(options); }) G::complete(options);
        return std::make_shared<detail::TypedRules<G>>(type, std::move(options));
      });
}

}  // namespace kibitz
