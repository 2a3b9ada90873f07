#include "support/toy_games.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/error.hpp"
#include "core/typed_match.hpp"
#include "search/random_play.hpp"

namespace kibitz::testing {
namespace {

class Hats {
 public:
  static constexpr std::uint8_t kUnseen = 0xff;
  struct State {
    std::array<std::uint8_t, kMaxSeats> hats;
    std::uint8_t guesses;
    std::uint8_t right;
  };
  struct View {
    std::array<std::uint8_t, kMaxSeats> hats;
    std::uint8_t guesses;
    std::uint8_t right;
  };
  using Moves = FixedList<Action, 8>;

  explicit Hats(const Options& options)
      : players_(options.integer("players")), colours_(options.integer("colours")) {
    if (colours_ < players_) throw InputError("there must be a colour for each player");
  }
  static void complete(Options& options) {
    options.set_default("colours", std::to_string(options.integer("players") + 1));
  }

  int seats() const { return players_; }
  State start(Chance& chance) const {
    State state{};
    std::iota(state.hats.begin(), state.hats.end(), 0);
    chance.shuffle(0, std::span(state.hats.data(), colours_));
    return state;
  }
  Seats to_act(const State& state) const {
    return state.guesses < players_ ? Seats::of(state.guesses) : Seats();
  }
  void legal(const State& /*state*/, Seat /*seat*/, Moves& moves) const {
    moves.clear();
    for (int colour = 0; colour < colours_; ++colour) moves.push_back(colour);
  }
  static void apply(State& state, Action action, Chance& /*chance*/) {
    if (action == state.hats[state.guesses++]) ++state.right;
  }
  View view(const State& state, Seats viewers) const {
    View view{{}, state.guesses, state.right};
    view.hats.fill(kUnseen);
    for (const Seat seat : Seats::below(players_)) {
      if (viewers.without(seat).any() || seat < state.guesses) view.hats[seat] = state.hats[seat];
    }
    return view;
  }
  State sample(const View& view, Rng& rng) const {
    State state{view.hats, view.guesses, view.right};
    for (const Seat seat : Seats::below(players_)) {
      while (state.hats[seat] == kUnseen) {
        const auto hat = static_cast<std::uint8_t>(rng.below(colours_));
        if (std::ranges::count(state.hats, hat) == 0) state.hats[seat] = hat;
      }
    }
    return state;
  }
  double payoff(const State& state, Seat /*seat*/) const { return state.right == players_ ? 1 : 0; }

  int action_count() const { return colours_; }
  static std::string move_text(Action action) { return fmt::format("guess {}", action); }
  static Json view_json(const View& view) { return {{"hats", view.hats}, {"right", view.right}}; }
  static std::string view_text(const View& view) { return view_json(view).dump() + '\n'; }
  static Json events(const State& state, const Joint& /*joint*/, Chance& /*chance*/,
                     Seats /*seats*/) {
    const std::string text = fmt::format("The hat was {}.", state.hats[state.guesses]);
    return Json::array({{{"kind", "hat"}, {"text", text}}});
  }
  Outcome outcome(const State& state) const {
    const char* ending = state.right == players_ ? "won" : "wrong guess";
    return {.payoffs = {},
            .score = static_cast<double>(state.right),
            .turns = state.guesses,
            .ending = to_act(state).empty() ? ending : "",
            .measures = {static_cast<double>(state.guesses - state.right)},
            .tags = {fmt::format("first hat={}", state.hats[0])}};
  }

 private:
  int players_;
  int colours_;
};

class Deduce final : public Agent<Hats> {
 public:
  Deduce(const Hats& /*game*/, const Options& parameters) : slip_(parameters.real("slip")) {}

  Action act(const Decision& decision) override {
    if (decision.rng.unit() < slip_) return decision.view.hats[decision.seat == 0 ? 1 : 0];
    return *std::ranges::find_if(decision.legal, [&](Action hat) {
      return std::ranges::count(decision.view.hats, hat) == 0;
    });
  }

 private:
  double slip_;
};

class Peek final : public CeilingAgent<Hats> {
 public:
  Peek(const Hats& /*game*/, const Options& /*parameters*/) {}
  Action act(const Decision& decision) override { return decision.view.hats[decision.seat]; }
};

class Duel {
 public:
  static constexpr std::array kNames = {"rock", "paper", "scissors", "lizard"};
  static constexpr Action kLizard = 3;
  struct State {
    int round;
    int lead;
  };
  struct View {
    State state;
  };
  using Moves = FixedList<Action, 3>;

  explicit Duel(const Options& options) : rounds_(options.integer("rounds")) {}

  static int seats() { return 2; }
  static State start(Chance& /*chance*/) { return {}; }
  Seats to_act(const State& state) const { return Seats::below(state.round < rounds_ ? 2 : 0); }
  static void legal(const State& /*state*/, Seat /*seat*/, Moves& moves) {
    moves.clear();
    for (Action action = 0; action < kLizard; ++action) moves.push_back(action);
  }
  static bool accepts(const State& /*state*/, Seat /*seat*/, Action action) {
    return action <= kLizard;
  }
  static void apply(State& state, const Joint& joint, Chance& /*chance*/) {
    const auto beats = [](Action a, Action b) {
      return a != kLizard && (b == kLizard || a == (b + 1) % 3) ? 1 : 0;
    };
    state.lead += beats(joint[0], joint[1]) - beats(joint[1], joint[0]);
    ++state.round;
  }
  static View view(const State& state, Seats /*seats*/) { return {state}; }
  // At one length it forgets the round, for the audit to find.
  State sample(const View& view, Rng& /*rng*/) const {
    constexpr int kBrokenLength = 99;
    return {rounds_ == kBrokenLength ? 0 : view.state.round, view.state.lead};
  }
  static double payoff(const State& state, Seat seat) {
    if (state.lead == 0) return 0.5;
    return (state.lead > 0) == (seat == 0) ? 1 : 0;
  }

  static int action_count() { return kNames.size(); }
  static std::string move_text(Action action) { return kNames.at(action); }
  static Json view_json(const View& view) {
    return {{"round", view.state.round}, {"lead", view.state.lead}};
  }
  static std::string view_text(const View& view) { return view_json(view).dump() + '\n'; }
  static Json events(const State& /*state*/, const Joint& joint, Chance& /*chance*/,
                     Seats /*seats*/) {
    const std::string text = fmt::format("{} meets {}.", move_text(joint[0]), move_text(joint[1]));
    return Json::array({{{"kind", "round"}, {"text", text}}});
  }
  Outcome outcome(const State& state) const {
    const char* ending = state.lead == 0 ? "level" : "ahead";
    return {{}, payoff(state, 0), state.round, to_act(state).empty() ? ending : "", {}, {}};
  }

 private:
  int rounds_;
};

class Always final : public Agent<Duel> {
 public:
  Always(const Duel& /*game*/, const Options& parameters)
      : action_(static_cast<Action>(parameters.integer("move"))) {}
  Action act(const Decision& /*decision*/) override { return action_; }

 private:
  Action action_;
};

}  // namespace

Catalog toy_catalog() {
  Catalog catalog;
  auto hats = game_type<Hats>({
      .name = "hats",
      .title = "Hats",
      .summary = "Guess your own hat.",
      .cooperative = true,
      .options = {OptionSpec::integer("players", 2, {2, 4}, "Seats"),
                  OptionSpec::integer("colours", 3, {2, 8}, "Different hats")},
      .score_label = "Right",
      .measures = {{"wrong", "Wrong guesses"}},
      .default_study = {.agents = {"random", "deduce"}},
      .source = "1",
  });
  hats->add(random_moves_benchmark<Hats>());
  hats->add(random_games_benchmark<Hats>());
  catalog.add(std::move(hats));
  catalog.add(random_agent<Hats>());
  catalog.add(agent_type<Deduce>(
      {"deduce",
       "Names a hat that it does not see.",
       {OptionSpec::real("slip", 0.1, {0, 1}, "Chance of a sure mistake").tuned()}}));
  catalog.add(agent_type<Peek>({"peek", "Looks at its own hat."}));

  catalog.add(game_type<Duel>({
      .name = "duel",
      .title = "Duel",
      .summary = "Rock, paper, scissors.",
      .options = {OptionSpec::integer("rounds", 3, {1, 100}, "Rounds to play")},
      .source = "1",
  }));
  catalog.add(random_agent<Duel>());
  catalog.add(agent_type<Always>({"always",
                                  "Plays one move.",
                                  {OptionSpec::integer("move", 0, {0, 9}, "Its number").tuned()}}));
  return catalog;
}

}  // namespace kibitz::testing
