#include <array>
#include <string>
#include <utility>

#include "core/agent.hpp"
#include "games/hanabi/agents/habits/habit_play.hpp"
#include "games/hanabi/agents/population/population.hpp"
#include "games/hanabi/rules/hidden.hpp"

namespace kibitz::hanabi {
namespace {

// A value of `plays`, with the hints that such a player gives when it minds how they are read.
struct PlayHabit {
  const char* name;
  Reads reads;
  Gives mindful;
};

constexpr std::array kPlayHabits{
    PlayHabit{"newest", Reads::kNewest, Gives::kNewest},
    PlayHabit{"oldest", Reads::kOldest, Gives::kOldest},
    PlayHabit{"every", Reads::kEveryLasting, Gives::kClean},
    PlayHabit{"only", Reads::kOnly, Gives::kClean},
    PlayHabit{"certain", Reads::kFacts, Gives::kSpelling},
    PlayHabit{"taught", Reads::kSaves, Gives::kSaves},
};

struct NewcomerPlan {
  Habits habits;
  double slips;
};

NewcomerPlan plan_newcomer(const Hanabi& /*game*/, const Options& parameters) {
  const PlayHabit& habit = *std::ranges::find(kPlayHabits, parameters.text("plays"),
                                              [](const PlayHabit& each) { return each.name; });
  const std::string& discards = parameters.text("discards");
  Habits habits{.reads = habit.reads,
                .gives = parameters.text("hints") == "any" ? Gives::kAny : habit.mindful,
                .careful = parameters.flag("careful")};
  if (discards == "oldest") habits.discards = Discarding::kOldest;
  if (discards == "any") habits.discards = Discarding::kAny;
  return {habits, parameters.real("slips")};
}

class Newcomer final : public Agent<Hanabi> {
 public:
  Newcomer(const Hanabi& game, const NewcomerPlan& plan)
      : game_(game), plan_(plan), table_(game.opening()), beliefs_(game) {
    readings_.fill(&plan_.habits.reading());
  }

  Action act(const Decision& decision) override {
    const View& view = decision.view;
    State world = game_.position(table_, HiddenCards(game_, view).deck(game_, view));
    while (world.table.turn < view.table.turn) {
      const Action action = view.table.log[world.table.turn];
      beliefs_.note(game_, readings_, world, view.cards, action);
      game_.apply(world, action);
      beliefs_.settle(game_, world.table);
    }
    table_ = world.table;
    const Action meant = habit_move(game_, plan_.habits, world, beliefs_, decision.rng);
    return decision.rng.unit() < plan_.slips ? slip(meant, decision) : meant;
  }

 private:
  // A hint other than the one meant, or the wrong card. A forgotten play becomes a discard.
  [[nodiscard]] Action slip(Action meant, const Decision& decision) const {
    const Move& move = game_.move(meant);
    FixedList<Action, kMaxActions> slips;
    for (const Action action : decision.legal) {
      const Move& other = game_.move(action);
      const bool alike = move.is_hint() ? other.is_hint() : other.kind == Move::Kind::kDiscard;
      if (alike && action != meant) slips.push_back(action);
    }
    return slips.empty() ? meant : decision.rng.pick(slips);
  }

  const Hanabi& game_;
  NewcomerPlan plan_;
  Readings readings_{};
  Table table_;
  TableBeliefs beliefs_;
};

}  // namespace

AgentType newcomer_agent() {
  std::vector<std::string> names;
  names.reserve(kPlayHabits.size());
  for (const PlayHabit& habit : kPlayHabits) names.emplace_back(habit.name);
  return agent_type<Newcomer>(
      {"newcomer",
       "For testing other agents: a scripted beginner. It hints playable cards, and plays what it "
       "takes a hint to mean.",
       {OptionSpec::choice("plays", "newest", std::move(names),
                           "Which hinted card it plays. only waits unless just one fits, certain "
                           "waits for proof, and taught knows saves"),
        OptionSpec::choice("hints", "mindful", {"mindful", "any"},
                           "Only hints that it would read rightly itself, or any that touches a "
                           "playable card"),
        OptionSpec::choice("discards", "unhinted", {"unhinted", "oldest", "any"},
                           "Its oldest unhinted card, its oldest, or a random one"),
        OptionSpec::flag("careful", false, "Stakes the last fuse on facts alone"),
        OptionSpec::real("slips", 0.02, {0, 1},
                         "The share of turns with a wrong hint, a wrong discard or a forgotten "
                         "play")}},
      plan_newcomer);
}

Partners usual_partners() {
  return {{"internal", "outer", "iggi", "piers", "van_den_bergh", "flawed", "newcomer",
           "newcomer:plays=oldest", "newcomer:plays=every", "newcomer:hints=any,careful=true",
           "newcomer:plays=taught"}};
}

}  // namespace kibitz::hanabi
