#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "people/analysis/export.hpp"
#include "people/analysis/report.hpp"
#include "people/running_study.hpp"
#include "people/site/rehearsal.hpp"

namespace kibitz::people {
namespace {

using server::body_of;
using server::token_of;
using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(Running, NoStepCanBeSkippedOrTakenTwice) {
  open(kSmallStudy);
  EXPECT_THAT(ask('a', "join", {{"consent", "another"}}).dump(), HasSubstr("form has changed"));
  EXPECT_THAT(ask('a', "progress", {{"stop", 0}}).dump(), HasSubstr("not taking part"));
  EXPECT_EQ(join('a'), join('a'));
  EXPECT_THAT(traffic_, Not(HasSubstr("Be sure")));
  EXPECT_EQ(go_on('a', R"({"check_1":"No"})")["page"]["mistakes"]["check_1"], "Be sure.");
  EXPECT_EQ(ask('a', "progress", {{"stop", 5}})["stop"], 0);
  go_on('a', R"({"check_1":"Yes"})");
  EXPECT_EQ(ask('a', "progress", {{"stop", 1}}), ask('a', "progress", {{"stop", 1}}));
  EXPECT_EQ(go_on('a'), "the game is not over yet");
  server::Client player(site_, progress('a')["page"]["room"], 'a');
  while (player.play_any()) continue;
  go_on('a');
  for (const char* wrong : {"{}", R"({"fun":8})", R"({"fun":"3"})", R"({"fun":1,"x":1})"}) {
    EXPECT_TRUE(go_on('a', wrong).is_string()) << wrong;
  }
  EXPECT_THAT(traffic_, Not(HasSubstr("SESAME")));
  const Participant kept = data().participants.at(0).participant;
  EXPECT_EQ(kept.check_attempts, 2);
  EXPECT_EQ(kept.games.size(), 1);
  EXPECT_TRUE(kept.answers.empty());
}

TEST_F(Running, NothingSentNamesTheAgent) {
  open(kSmallStudy);
  join('a');
  finish('a', "Bye");
  traffic_ += site_.get("/api/study").body;
  EXPECT_THAT(traffic_, HasSubstr("OPEN-SESAME"));
  EXPECT_THAT(traffic_, HasSubstr(R"("type":"advice")"));
  for (const char* secret : {"alpha", "omega", "conventions", "basic", "set-up", "seed"}) {
    EXPECT_EQ(traffic_.find(secret), std::string::npos) << secret;
  }
  EXPECT_EQ(site_.get("/api/site").status, 404);
  EXPECT_EQ(site_.get("/api/study/overview", token_of('a')).status, 403);
  EXPECT_EQ(site_.get("/?id=7").headers.at("Location"), "/study?id=7");
}

TEST_F(Running, HintsAreExplainedOnlyWhereTheConditionAsks) {
  open(
      "game = 'hanabi'\ndesign = 'within'\npace = 0\n"
      "[[condition]]\nname = 'silent'\nagent = 'random'\n"
      "[[condition]]\nname = 'telling'\nagent = 'random'\nexplains_hints = true");
  ask('a', "join", Json::object());
  play('a');
  play('a');
  open(read_file(files_.path() / "s.toml"));
  const std::vector<AssignedGame> games = data().participants.at(0).participant.games;
  ASSERT_EQ(games.size(), 2);
  for (const AssignedGame& game : games) {
    EXPECT_EQ(site_.site().rooms().find(game.room)->data().policy.explains_hints,
              game.plan.condition == 1);
  }
}

TEST_F(Running, TheTeammateKeepsThePace) {
  open("game = 'hanabi'\nagents = ['random']\npace = 2");
  ask('a', "join", Json::object());
  server::Client player(site_, go_on('a')["page"]["room"], 'a');
  player.play_any(true);
  site_.pass(Milliseconds(1999));
  EXPECT_EQ(player.steps(), 1);
  site_.pass(Milliseconds(1));
  EXPECT_EQ(player.steps(), 2);
  EXPECT_EQ(data().participants[0].participant.games[0].late_moves, 0);

  // The next answer only reaches the loop after the clock has gone on.
  const Json position = player.position();
  player.write(json_text({{"type", "move"},
                          {"serial", position["serial"]},
                          {"seat", 0},
                          {"move", position["legal"]["0"].back()}}));
  site_.loop().move_clock(site_.loop().now() + Milliseconds(3000));
  site_.settle();
  EXPECT_THAT(findings_of(data()).warnings,
              ::testing::Contains(HasSubstr("1 move after the pace")));
}

TEST_F(Running, WithdrawingLeavesNoTraceAndTheIdStaysUsed) {
  open(kSmallStudy);
  join('a', "worker-4711");
  EXPECT_THAT(join('b', "WORKER-4711").dump(), HasSubstr("already been used"));
  finish('a', "my-private-words");
  const std::string room = data().participants[0].participant.games[0].room;
  EXPECT_THAT(exported("games/P0001-game1.txt"), HasSubstr("P0001"));
  EXPECT_THAT(bytes_on_disk(), HasSubstr("my-private-words"));

  ask('a', "withdraw", Json::object());
  for (const std::string& trace : {room, token_of('a'), {"worker-4711"}, {"my-private-words"}}) {
    EXPECT_EQ(bytes_on_disk().find(trace), std::string::npos) << trace;
  }
  EXPECT_THAT(exported("codebook.md"), HasSubstr("| People | 0 | 1 |"));
  EXPECT_FALSE(std::filesystem::exists(files_.path() / "games"));
  open(kSmallStudy);
  EXPECT_THAT(join('b', "worker-4711").dump(), HasSubstr("already been used"));
  EXPECT_EQ(join('b')["participant"], "P0002");
}

TEST_F(Running, TheResearcherSeesDropOutsAndCanDelete) {
  open(std::string(kSmallStudy) + "[recruiting]\nplaces = 1");
  join('a');
  EXPECT_THAT(join('b').dump(), HasSubstr("all the participants that it needs"));
  site_.pass(std::chrono::minutes(31));
  EXPECT_EQ(join('b')["stop"], 0);
  const std::string secret = study_->roster().secret();
  const auto unassigned = [&] {
    return json_text(body_of(site_.get("/api/study/overview", secret))["cohorts"][0]["arms"][0]);
  };
  EXPECT_EQ(unassigned(), R"({"active":1,"dropped":1,"completed":0,"name":null,"withdrawn":0})");
  EXPECT_EQ(site_.post("/api/study/participants/P0001/withdraw", "", token_of('b')).status, 403);
  site_.post("/api/study/participants/P0001/withdraw", "", secret);
  EXPECT_EQ(unassigned(), R"({"active":1,"dropped":0,"completed":0,"name":null,"withdrawn":1})");
}

TEST_F(Running, WhoeverDroppedOutReturnsOnlyToAFreePlace) {
  const std::string file =
      "game = 'hanabi'\nagents = ['random']\npace = 0\n[recruiting]\nplaces = 1";
  open(file);
  ask('a', "join", Json::object());
  {
    server::Client player(site_, go_on('a')["page"]["room"], 'a');
    site_.pass(std::chrono::minutes(31));
    EXPECT_EQ(ask('b', "join", Json::object())["stop"], 0);
    while (player.play_any()) continue;
    player.leave();
  }
  for (int start = 0; start < 2; ++start) {
    EXPECT_EQ(ask('a', "presence", Json::object())["page"]["kind"], "no_place");
    EXPECT_THAT(go_on('a').dump(), HasSubstr("filled up"));
    open(file);
  }

  // Someone who is slow, but still there, keeps their place.
  site_.pass(std::chrono::minutes(20));
  ask('b', "presence", Json::object());
  site_.pass(std::chrono::minutes(20));
  EXPECT_EQ(progress('a')["page"]["kind"], "no_place");

  site_.pass(std::chrono::minutes(11));
  EXPECT_EQ(go_on('a')["page"]["kind"], "done");
  EXPECT_EQ(progress('b')["page"]["kind"], "no_place");
}

TEST_F(Running, ALongerWaitGivesNoPlaceTwice) {
  const std::string file = std::string(kSmallStudy) + "[recruiting]\nplaces = 1\n";
  open(file + "dropped_after_minutes = 1");
  join('a');
  site_.pass(std::chrono::minutes(2));
  join('b');
  open(file + "dropped_after_minutes = 60");
  EXPECT_EQ(progress('a')["page"]["kind"], "no_place");
  ask('b', "withdraw", Json::object());
  go_on('a', R"({"check_1":"Yes"})");
  EXPECT_THAT(join('c').dump(), HasSubstr("all the participants that it needs"));
}

TEST_F(Running, AnswersThatAreNotKeptAreRefused) {
  open(kSmallStudy);
  join('a');
  finish('a', "Bye");
  const auto hand_in = [&](int stop, const char* answers) {
    return ask('a', "progress", {{"stop", stop}, {"answers", parse_json(answers)}});
  };
  EXPECT_EQ(hand_in(3, R"({"fun":2})"), progress('a'));
  EXPECT_EQ(hand_in(7, R"({"said":"Bye"})"), progress('a'));
  EXPECT_THAT(hand_in(3, R"({"fun":6})").dump(), HasSubstr("were not saved"));
  EXPECT_THAT(hand_in(7, R"({"said":"More"})").dump(), HasSubstr("were not saved"));
  EXPECT_EQ(data().participants.at(0).participant.answers.size(), 3);
}

TEST_F(Running, AnIdIsAnyTextButAPlaceholder) {
  open(std::string(kSmallStudy) + "link = 'https://example.org/?id={id}'");
  char who = 'a';
  for (const char* id : {"a+b@example.org", "o'neil@example.org", "Zoë Ng", "x/Y=", "5%"}) {
    EXPECT_EQ(join(who++, id)["id"], id);
  }
  EXPECT_THAT(join('z', "ZOE\u0308 NG").dump(), HasSubstr("already been used"));
  for (const char* id :
       {"{{%PID%}}", "${e://Field/id}", "%SURVEY_CODE%", "[id]", "THEIR_ID", "a\nb"}) {
    EXPECT_THAT(join('z', id).dump(), HasSubstr("where your id should be")) << id;
  }
  finish('a', "Bye");
  EXPECT_EQ(progress('a')["page"]["link"], "https://example.org/?id=a%2Bb%40example%2Eorg");
}

TEST_F(Running, AChangedDesignIsRefusedOnceThereIsData) {
  const std::string changed = replaced(replaced(kSmallStudy, "Fun?", "Dull?"), "[3, 4]", "[3, 5]");
  open(changed);
  open(kSmallStudy);
  const Json before = join('a');
  EXPECT_THAT(testing::refusal([&] { open(changed); }),
              HasSubstr("it differs in deals and after_each_game"));

  open("# A comment.\n" + replaced(kSmallStudy, "May we?", "May we, please?"));
  EXPECT_THAT(study_->changes(), ::testing::ElementsAre(HasSubstr("consent text has changed")));
  EXPECT_EQ(progress('a'), before);
  join('b');
  EXPECT_EQ(body_of(site_.get("/api/study/consent", token_of('a')))["text"], "May we?");
  EXPECT_EQ(body_of(site_.get("/api/study/consent", token_of('b')))["text"], "May we, please?");
  EXPECT_THAT(findings_of(data()).warnings, ::testing::Contains(HasSubstr("2 different consent")));
  EXPECT_EQ(exported(fmt::format("consent/{}.md", digest("May we?"))), "May we?\n");
}

TEST_F(Running, FreeTextStaysTextAndScriptsStayApart) {
  open(kSmallStudy);
  join('a');
  finish('a', "=1+1, \"so\"\n<script>");
  join('b', "", true);
  finish('b', "-5");
  const std::string answers = exported("answers.csv");
  EXPECT_THAT(answers, HasSubstr("P0001,false,after,,,said,text,\"'=1+1, \"\"so\"\"\n<script>\","));
  EXPECT_THAT(answers, HasSubstr("scripted-0002,true,after,,,said,text,-5,"));
  EXPECT_THAT(exported("games/scripted-0002-game2.jsonl"), HasSubstr("scripted-0002"));
  EXPECT_TRUE(data().participants[0].games[0].moves[0].message.value().suggestion);

  const Findings findings = findings_of(data());
  EXPECT_EQ(findings.participants, 1);
  const std::string page = read_file(write_report(findings, files_.path()));
  EXPECT_THAT(page, HasSubstr("Left out: 1 scripted participant"));
  EXPECT_THAT(page, HasSubstr("&lt;script&gt;"));
}

TEST_F(Running, TwoHundredScriptedParticipantsAtOnce) {
  open(replaced(kSmallStudy, "within", "between") + "[settings]\nfuses = 1");
  const Rehearsal rehearsal(site_.site(), *study_, 200, 1, [] {});
  site_.settle();
  ASSERT_TRUE(rehearsal.finished());
  DataSet stored = data();
  EXPECT_THAT(rehearsal.audit(stored),
              HasSubstr("160 completed, 20 left on the way and 20 withdrew"));
  EXPECT_THAT(report_text(findings_of(stored)),
              HasSubstr("180 scripted participants, of whom 160"));

  const auto done = std::ranges::find_if(stored.participants, [](const ParticipantData& each) {
    return each.participant.completed.has_value();
  });
  done->participant.answers.push_back(done->participant.answers.back());
  EXPECT_THROW(std::ignore = rehearsal.audit(stored), std::runtime_error);
}

}  // namespace
}  // namespace kibitz::people
