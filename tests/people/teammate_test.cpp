#include "people/design/teammate.hpp"

#include "base/text.hpp"
#include "server/agents/seated_agent.hpp"
#include "server/test_site.hpp"

namespace kibitz::people {
namespace {

const GameType& spoken_game() { return server::test_catalog().game("pandemic"); }

// The Medic is seat 0 and is to move.
std::string words_for(const std::vector<std::string>& moves, Seat person) {
  const auto rules = spoken_game().rules(
      {{"position",
        "epidemics: 0 of 4; Medic in Madrid: Cairo, Airlift, Osaka, Miami;"
        "Scientist in Cairo: Lima, Algiers, Paris, Tokyo; 3 cubes: Baghdad; 2 cubes: Madrid"}});
  std::vector<Action> line;
  line.reserve(moves.size());
  for (const std::string& move : moves) line.push_back(rules->parse_move(move).value());
  return spoken_game().extension<Voice>()->intention(*rules->start(1), line, person);
}

TEST(Intentions, NameThePurposeOfAJourney) {
  const std::vector<std::string> gift = {"drive algiers", "drive cairo", "give cairo 1"};
  EXPECT_EQ(words_for(gift, 1), "I'm heading to Cairo to hand you the card.");
  EXPECT_EQ(words_for(gift, 0), "I suggest heading to Cairo to hand me the card.");
  EXPECT_EQ(words_for({"treat blue", "drive algiers", "drive cairo", "drive baghdad"}, 1),
            "I'm treating blue, then heading to Baghdad, which has 3 cubes.");
  EXPECT_EQ(words_for({"airlift 1", "to algiers", "drive algiers", "take algiers"}, 1),
            "I'm airlifting you to Algiers, then heading to Algiers to take the card from you.");
  EXPECT_EQ(words_for({"pass"}, 1), "I'm staying in Madrid.");
}

// Whether an agent plans or gives one move at a time, it speaks for its whole turn and then does
// as it said: the words are those of the moves that follow.
TEST(Teammates, DoWhatTheySay) {
  const Voice& voice = *spoken_game().extension<Voice>();
  const auto rules = spoken_game().rules();
  for (const char* spec : {"random", "scripted", "planner:width=8"}) {
    int announced = 0;
    int moves = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      const auto match = rules->start(seed);
      server::SeatedAgent seated(as_teammate(make_entrant(*rules, spec), &voice, 0), Seats::of(1),
                                 *match, {seed, seed}, nullptr);
      Rng rng(seed);
      std::unique_ptr<Match> said_in;
      std::string said;
      std::vector<Action> done;
      bool kept = true;
      while (!match->over()) {
        if (match->to_act() == Seats::of(0)) {
          const Action action = rng.pick(match->legal(0));
          const std::string verb = split(rules->move_text(action), ' ')[0];
          // The person's own event or discard may spoil the plan.
          kept |= verb == "play" || verb == "airlift" || verb == "discard";
          EXPECT_TRUE(kept || verb == "wait" || verb == "wave") << spec << " said: " << said;
          match->apply(action);
          continue;
        }
        const server::AgentAnswer answer = seated.think(match->steps(), 1, true).value();
        ASSERT_EQ(answer.choices.size(), 1);
        const Advice& choice = answer.choices[0];
        EXPECT_TRUE(choice.line.size() == 1 && !choice.value);
        if (!choice.reason.empty()) {
          EXPECT_TRUE(kept) << spec << " said: " << said;
          said_in = match->clone();
          said = choice.reason;
          done.clear();
          kept = false;
          ++announced;
        }
        if (!kept) {
          done.push_back(choice.line[0]);
          kept = voice.intention(*said_in, done, 0) == said;
        }
        match->apply(choice.line[0]);
        ++moves;
      }
    }
    EXPECT_GT(announced, 4) << spec;
    EXPECT_GT(moves, 2 * announced) << spec;
  }
}

}  // namespace
}  // namespace kibitz::people
