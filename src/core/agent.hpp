#pragma once

#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/catalog.hpp"
#include "core/player.hpp"

// Writing an agent in C++. docs/adding-agents.md is the guide.

namespace kibitz {

template <Game G, class Seen>
class BasicAgent {
 public:
  using GameClass = G;
  using Sight = Seen;

  struct Decision {
    const Seen& view;
    Seat seat;
    std::span<const Action> legal;
    Rng& rng;
  };

  virtual ~BasicAgent() = default;

  // Once, after the deal. `seats` are the ones that this agent controls.
  virtual void begin(const Seen& /*view*/, Seats /*seats*/) {}
  // After every step, with the view that it led to.
  virtual void observe(const Seen& /*view*/, const Step& /*step*/) {}
  virtual Action act(const Decision& decision) = 0;
  // The best choice first. Asking does not commit the agent to it.
  virtual std::vector<Advice> advise(const Decision& decision) {
    return {{.line = {act(decision)}}};
  }
};

// An honest agent: it knows what its seats know. A new one is made for each game.
template <Game G>
using Agent = BasicAgent<G, typename G::View>;

// An agent that sees the true state. It is labelled as a ceiling wherever it is shown.
template <Game G>
using CeilingAgent = BasicAgent<G, typename G::State>;

namespace detail {

template <class A>
inline constexpr bool kIsCeiling = std::is_same_v<typename A::Sight, typename A::GameClass::State>;

template <class A>
class TypedPlayer final : public Player {
 public:
  explicit TypedPlayer(std::function<std::unique_ptr<A>()> make) : make_(std::move(make)) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    agent_ = make_();
    rng_ = Rng(seed);
    agent_->begin(sight(game), game.seats());
  }

  void observe(const Perspective& game, const Step& step) override {
    // Building a view costs time, so spare it the agents that do not look.
    using Base = BasicAgent<G, typename A::Sight>;
    if constexpr (!std::is_same_v<decltype(&A::observe), decltype(&Base::observe)>) {
      agent_->observe(sight(game), step);
    }
  }

  Action act(const Perspective& game, Seat seat) override {
    return agent_->act({sight(game), seat, game.legal(seat), rng_});
  }

  std::vector<Advice> advise(const Perspective& game, Seat seat) override {
    return agent_->advise({sight(game), seat, game.legal(seat), rng_});
  }

 private:
  using G = typename A::GameClass;

  static typename A::Sight sight(const Perspective& game) {
    const typename G::State& state = state_of<G>(*game.match_);
    if constexpr (kIsCeiling<A>) {
      return state;
    } else {
      return game_of<G>(game.rules()).view(state, game.seats());
    }
  }

  std::function<std::unique_ptr<A>()> make_;
  std::unique_ptr<A> agent_;
  Rng rng_{0};
};

}  // namespace detail

// Describes the agent class A. `prepare(game, parameters)` runs once for each set of rules and may
// be slow; each game's agent is then constructed from the game and a const reference to its result.
template <class A, class Prepare>
AgentType agent_type(AgentInfo info, Prepare prepare) {
  using G = typename A::GameClass;
  return {std::move(info), typeid(G), detail::kIsCeiling<A>,
          [prepare = std::move(prepare)](const Rules& rules, const Options& parameters) {
            using Shared = std::invoke_result_t<Prepare, const G&, const Options&>;
            const auto shared =
                std::make_shared<const Shared>(prepare(game_of<G>(rules), parameters));
            const auto make = [shared, kept = rules.shared_from_this()] {
              return std::make_unique<A>(game_of<G>(*kept), *shared);
            };
            return Entrant{[make] { return std::make_unique<detail::TypedPlayer<A>>(make); }};
          }};
}

// Describes an agent class that is constructed from the game and its parameters.
template <class A>
AgentType agent_type(AgentInfo info) {
  return agent_type<A>(std::move(info), [](const typename A::GameClass& /*game*/,
                                           const Options& parameters) { return parameters; });
}

// What an alias stands for under some rules, and what to tell the user about that choice.
struct Alias {
  std::string spec;
  std::string note{};
};

// A name such as `best` for another honest agent. `choose(game, parameters)` returns an Alias.
template <Game G, class Choose>
AgentType agent_alias(AgentInfo info, Choose choose) {
  return {std::move(info), typeid(G), false,
          [choose](const Rules& rules, const Options& parameters) {
            const Alias alias = choose(game_of<G>(rules), parameters);
            Entrant entrant = make_entrant(rules, alias.spec);
            if (!alias.note.empty()) entrant.note = alias.note;
            return entrant;
          }};
}

}  // namespace kibitz
