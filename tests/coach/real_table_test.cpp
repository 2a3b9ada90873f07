#include "core/extensions/real_table.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "coach/coached.hpp"

namespace kibitz {
namespace {

const RealTable& table() { return *coach_catalog().game("pandemic").extension<RealTable>(); }

std::shared_ptr<const Rules> rules_at(const std::string& position) {
  return coach_catalog().game("pandemic").rules({{"position", position}});
}

// The cards that the last step turned. A Forecast's come pile by pile, as they lay.
std::vector<std::string> cards_turned(const Match& before, const Match& after) {
  std::vector<std::string> cards;
  for (const Json& event : after.last_events({})) {
    if (event["kind"] == "draw") cards.push_back(event["card"]);
    if (event["kind"] == "infect" || event["kind"] == "epidemic")
      cards.push_back(event["cities"][0]);
  }
  const Json was = before.view_json({});
  const Json is = after.view_json({});
  if (is["choice"] != "forecast" || was["choice"] == "forecast") return cards;
  for (const Json& pile : was["infection_piles"]) {
    for (const Json& city : pile) {
      if (std::count(is["pending"].begin(), is["pending"].end(), city) > 0) cards.push_back(city);
    }
  }
  return cards;
}

// Follows `real` to its end, with moves by `agent`.
void expect_followed(Match& real, const std::string& agent) {
  const auto rules = rules_at(table().position(real));
  const auto player = make_entrant(real.rules(), agent).make_player();
  const Perspective sight(real, Seats::below(rules->seats()));
  player->begin(sight, 1);
  std::vector<std::string> entries;
  while (!real.over()) {
    const auto before = real.clone();
    const Action move = player->act(sight, real.to_act().first());
    real.apply(move);
    entries.push_back(rules->move_text(move));
    for (const std::string& card : cards_turned(*before, real)) {
      const std::optional<CardQuestion> question = table().follow(*rules, entries).question;
      // A card that can only be one is not asked for.
      if (question && std::ranges::count(question->options, card, &CardQuestion::Option::card) > 0)
        entries.push_back("card " + card);
    }
  }
  const FollowedGame followed = table().follow(*rules, entries);
  ASSERT_FALSE(followed.question);
  const Record record{rules, std::vector<std::string>(rules->seats(), "me"), followed.history};
  EXPECT_EQ(replay(read_record(coach_catalog(), write_record(record)))->view_json({}),
            real.view_json({}));
}

TEST(RealTable, FollowsWholeGamesAndGivesTheirRecords) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Settings settings = {{"players", std::to_string(2 + seed % 3)},
                               {"epidemics", seed % 2 == 0 ? "4" : "10"}};
    SCOPED_TRACE(seed);
    expect_followed(*replay(record_of("pandemic", settings, "", seed), {}, seed),
                    seed % 4 == 0 ? "planner:width=4" : "random");
  }
}

TEST(RealTable, CopiesOutPositionsThatReadBack) {
  int copied = 0;
  replay(read_record(coach_catalog(), case_text("unplayed_airlift.jsonl")),
         [&](const Match& match) {
           const std::string position = table().position(match);
           if (position.empty() || match.steps().size() % 5 != 0) return;
           const Json read = rules_at(position)->start(1)->view_json({});
           const Json real = match.view_json({});
           for (const char* field :
                {"players", "cubes", "stations", "cured", "outbreaks", "turn", "current",
                 "actions_left", "undrawn", "infection_piles", "infection_chances"})
             EXPECT_EQ(read[field], real[field]) << field << '\n' << position;
           ++copied;
         });
  EXPECT_GT(copied, 20);
}

TEST(RealTable, OffersOnlyPossibleCardsAndSaysWhatToPutDown) {
  const auto rules = rules_at(
      "epidemics: 1 of 1; scientist in atlanta: paris, lima; researcher in tokyo: cairo, osaka;"
      "player discards: essen, milan, madrid, london, moscow; 3 cubes: santiago; on top: santiago, "
      "delhi, seoul");
  const auto follow = [&](const std::vector<std::string>& entries) {
    return table().follow(*rules, entries);
  };
  EXPECT_EQ(follow({"pass"}).question.value().options.size(), 44);
  EXPECT_THAT(follow({"drive miami", "pass"}).instructions,
              ElementsAre("The Scientist drives to Miami.", "The Scientist passes."));
  const FollowedGame drawn = follow({"pass", "card miami", "card lagos", "card santiago"});
  EXPECT_EQ(drawn.question.value().options.size(), 2);
  EXPECT_EQ(drawn.undo_to, 3);
  EXPECT_THAT(drawn.history.steps, IsEmpty());
  EXPECT_THAT(drawn.instructions,
              ElementsAre("Outbreak in Santiago: move the outbreak marker to 1.",
                          "Put 1 yellow cube on Lima."));
  for (const std::string card : {"card paris", "card epidemic", "card nowhere", "pass"})
    EXPECT_THROW(follow({"pass", card}), InputError) << card;
  EXPECT_THROW(follow({"drive miami", "card lagos"}), InputError);
}

}  // namespace
}  // namespace kibitz
