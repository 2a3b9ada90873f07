#include "base/error.hpp"
#include "coach/adviser.hpp"
#include "coach/coach_json.hpp"
#include "coach/coached.hpp"

namespace kibitz {
namespace {

const Seats kAllFour = Seats::below(4);

std::unique_ptr<Match> table_at(const std::string& position, const std::string& moves = "",
                                const std::string& events = "all") {
  return replay(record_of("pandemic", {{"position", position}, {"events", events}}, moves));
}

std::vector<TurnPlan> plans_for(const Match& match, Asker asker) {
  return match.rules().type().extension<TurnAdviser>()->plans(match, asker);
}

TEST(Advice, WinsWithAPartnersEventByTheShortestWay) {
  const auto match = table_at(case_text("sure_win.txt"));
  const TurnPlan plan = plans_for(*match, {kAllFour})[0];
  EXPECT_EQ(plan.value, 1);
  EXPECT_THAT(moves_of(match->rules(), plan),
              ElementsAre("airlift 1", "to khartoum", ::testing::StartsWith("take"),
                          ::testing::StartsWith("discard"), "cure black"));
  EXPECT_THAT(plan.facts, ElementsAre("It cures black and wins the game."));
  const Advice advice = planned_choices(*match, kAllFour)[0];
  for (const Action move : advice.line) match->apply(move);
  EXPECT_EQ(match->outcome().ending, "won");
}

TEST(Advice, KeepsToTheAskersEventsAndToOpenWindows) {
  const auto match = table_at(case_text("sure_win.txt"), "wait, wait");
  EXPECT_EQ(plans_for(*match, {kAllFour, true})[0].steps[0].seat, 2);
  const TurnPlan late = plans_for(*match, {kAllFour, false})[0];
  EXPECT_EQ(late.steps[0].seat, 1);
  EXPECT_EQ(late.value, 1);
  const TurnPlan alone = plans_for(*match, {Seats::of(1), true})[0];
  for (const PlanStep& step : alone.steps) EXPECT_EQ(step.seat, 1);
}

const std::string kRipeMiami =
    "epidemics: 1 of 1; scientist in atlanta: paris, lima; researcher in tokyo: cairo, osaka;"
    "player discards: essen, milan, madrid, london, moscow; outbreaks: 7; 3 cubes: miami; on top: "
    "miami, delhi, seoul, milan";

TEST(Advice, NamesTheOutbreakThatItAvertsWithItsChance) {
  const auto match = table_at(kRipeMiami, "", "none");
  const TurnPlan plan = plans_for(*match, {Seats::below(2)})[0];
  EXPECT_THAT(plan.facts,
              Contains(HasSubstr("averts an outbreak in the next infection step in Miami (50%)")));
  EXPECT_EQ(plans_for(*match, {Seats::below(2)})[0].value, plan.value);
}

TEST(WhatIf, JudgesALineWithoutTurningACard) {
  const auto match = table_at(kRipeMiami, "", "none");
  const auto trial = [&](const Json& line) {
    return plans_json(*match, {Seats::below(2)}, {{"line", line}}, false)["trial"];
  };
  const Json begun = trial(Json::array({"drive chicago"}));
  EXPECT_EQ(begun["view"]["players"][0]["city"], "chicago");
  EXPECT_TRUE(begun["verdict"].is_null());
  const Json idle = trial(Json::array({"drive chicago", "pass"}));
  EXPECT_TRUE(idle["legal"].empty());
  EXPECT_EQ(idle["view"]["deck_size"], begun["view"]["deck_size"]);
  EXPECT_EQ(idle["verdict"]["differs"], true);
  EXPECT_LT(idle["verdict"]["own"]["value"], 0.52);
  EXPECT_THROW(trial(Json::array({"pass", "pass"})), InputError);
}

}  // namespace
}  // namespace kibitz
