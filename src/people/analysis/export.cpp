#include "people/analysis/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "coach/narration.hpp"
#include "people/analysis/csv_table.hpp"
#include "people/site/output_files.hpp"

namespace kibitz::people {
namespace {

std::string game_file_stem(const Participant& participant, int number) {
  return fmt::format("{}-game{}", participant.label(), number);
}

class Tables {
 public:
  explicit Tables(const DataSet& data)
      : data_(&data), pages_(pages_of(data.design)), arms_(arms_of(data.design)) {
    const PlayedGame no_game{};
    add_participant({});
    add_game({}, no_game);
    add_move({}, no_game, {});
    add_answer({}, {});
    for (const ParticipantData& entry : data.participants) {
      add_participant(entry);
      for (const PlayedGame& game : entry.games) {
        add_game(entry.participant, game);
        for (const TimedMove& move : game.moves) add_move(entry.participant, game, move);
      }
      for (const Answer& answer : entry.participant.answers) {
        add_answer(entry.participant, answer);
      }
    }
  }

  CsvTable participants;
  CsvTable games;
  CsvTable moves;
  CsvTable answers;

 private:
  [[nodiscard]] const Design& design() const { return data_->design; }

  void add_participant(const ParticipantData& entry) {
    const Participant& who = entry.participant;
    CsvTable& row = participants;
    row.who(who);
    row.text("recruit_id", "The id that came in their link.", who.recruit);
    row.text("status",
             fmt::format("completed; dropped, if silent for over {} minutes when this was "
                         "exported; else active.",
                         design().logistics.dropped_after / std::chrono::minutes(1)),
             name_of(who.status(design(), data_->read_at)));
    row.text("stage", "How far they have come.", pages_[who.page].name());
    row.text("arm", "Their conditions in order. Empty if they started no game.",
             who.arm == kNoArm ? "" : arm_name(design(), arms_[who.arm]));
    row.text("consent_version", "The version of the text that they agreed to.",
             who.consent_version);
    row.text("consent_file", "That text.",
             who.consent_digest.empty() ? "" : fmt::format("consent/{}.md", who.consent_digest));
    row.time("joined_at", "When they agreed, or began if no consent was asked for.", who.joined);
    row.time("last_seen_at", "When they last did something.", who.seen);
    row.time("completed_at", "When they reached the last page.", who.completed.value_or(who.seen),
             who.completed.has_value());
    row.number("check_attempts", "How often they handed in the check of understanding.",
               who.check_attempts);
    row.number("games_finished", "Games played to their end.",
               std::ranges::count_if(entry.games, &PlayedGame::counts));
    row.text("completion_code", "The code that they were shown.", who.code);
    row.end_row();
  }

  void add_game(const Participant& who, const PlayedGame& game) {
    const GamePlan& plan = game.assigned.plan;
    const Condition& condition = design().conditions[plan.condition];
    const GameInfo& info = data_->game->info();
    const Outcome outcome = game.result.value_or(Result()).outcome;
    const bool counts = game.counts();
    CsvTable& row = games;
    row.who(who);
    row.number("game", "Their first game is 1.", game.number);
    row.text("condition", "The condition's name.", condition.name);
    row.text("agent", "The teammate's SPEC.", condition.agent);
    row.number("explains", "The teammate said what it was about to do.", condition.explains);
    row.number("suggests", "The participant could ask it for a move.", condition.suggests);
    row.number("ceiling", "The teammate saw hidden cards.", condition.ceiling);
    row.text("build", "Changes if the agent's or the rules' source does.", game.assigned.build);
    row.number("deal", "The fixed deal's number. Empty for a fresh one.", plan.deal.value_or(0),
               plan.deal.has_value());
    for (const Setting& setting : design().setups[plan.setup]) {
      row.text("set_" + setting.key, "The game's option of that name; a file's digest.",
               setting.value);
    }
    row.time("started_at", "When they started the game.", game.assigned.started);
    row.time("ended_at", "Empty if it is unfinished.", game.last_move, game.result.has_value());
    row.text("ending", "How it ended: unfinished, forfeit if the agent failed, or the game's word.",
             game.result ? outcome.ending : "unfinished");
    row.number("won", "Empty, like the results after it, unless the game was played to its end.",
               counts && outcome.payoffs[0] >= 1, counts);
    row.number("score", info.score_label + '.', outcome.score, counts);
    row.number("turns", "Turns of all seats.", outcome.turns, counts);
    std::size_t at = 0;
    for (const Measure& measure : info.measures) {
      const std::size_t own = at + (measure.by_seat ? design().seat : 0);
      row.number(measure.name, measure.label + '.', counts ? outcome.measures[own] : 0, counts);
      at += measure.by_seat ? outcome.payoffs.size() : 1;
    }
    row.number("late_moves", "The teammate's moves that came over 0.3 s after the pace.",
               game.assigned.late_moves);
    row.text("record", "The game's record. Its text log has the same name, with .txt.",
             fmt::format("games/{}.jsonl", game_file_stem(who, game.number)));
    row.number("explains_hints", "The board showed what the teammate's hints meant.",
               condition.explains_hints);
    row.end_row();
  }

  void add_move(const Participant& who, const PlayedGame& game, const TimedMove& move) {
    const TeammateMessage message = move.message.value_or(TeammateMessage());
    CsvTable& row = moves;
    row.who(who);
    row.number("game", "As in games.csv.", game.number);
    row.text("condition", "As in games.csv.",
             design().conditions[game.assigned.plan.condition].name);
    row.number("step", "The game's first decision is 1.", move.stored.step + 1);
    row.number("turn", "The game's first turn is 1.", move.turn);
    row.number("seat", "From 0.", int{move.stored.seat});
    row.text("by", "participant or teammate.",
             move.stored.seat == design().seat ? "participant" : "teammate");
    row.text("move", "In the game's notation. A board may answer small decisions by itself.",
             move.stored.move);
    row.time("made_at", "When the server had it.", move.stored.made_at);
    row.number("thinking_ms",
               "Since the position arose, on the server's clock: network, animation and any "
               "absence included. For the teammate it includes the pace.",
               move.stored.thinking_time.count());
    row.number("clock_restarted",
               "thinking_ms counts only from an undo, a restart of the server or a return after a "
               "long absence.",
               move.clock_restarted);
    row.text("suggested", "The move that the teammate suggested here, if asked.",
             message.suggestion ? message.move : "");
    row.text("said", "What the teammate said with its move or its suggestion.", message.words);
    row.end_row();
  }

  void add_answer(const Participant& who, const Answer& answer) {
    const std::vector<Question>& questions = design().form(answer.form).questions;
    const auto question = std::ranges::find(questions, answer.question, &Question::id);
    const Question::Type type =
        question == questions.end() ? Question::Type::kText : question->type;
    std::string condition;
    if (who.arm != kNoArm && (answer.game > 0 || !design().within)) {
      const GamePlan& plan = who.games[std::max(answer.game, 1) - 1].plan;
      condition = design().conditions[plan.condition].name;
    }
    CsvTable& row = answers;
    row.who(who);
    row.text("questionnaire", "before, after_each_game or after.", name_of(answer.form));
    row.number("game", "The game that it is about, if it is about one.", answer.game,
               answer.game > 0);
    row.text("condition", "That game's, or the participant's if they have only one.", condition);
    row.text("question", "Its id; see the list below.", answer.question);
    row.text("type", "likert, choice, number or text.",
             question_types()[static_cast<std::size_t>(type)]);
    row.text("answer",
             "The point of the scale, the choice, the number or the text. Empty if skipped.",
             answer.value);
    row.time("answered_at", "When the page was handed in.", answer.given);
    row.end_row();
  }

  const DataSet* data_;
  std::vector<Page> pages_;
  std::vector<Arm> arms_;
};

std::string questions_legend(const Design& design) {
  const auto cell = [](const std::string& text) {
    std::string escaped;
    for (const char c : text) escaped += c == '|' ? "\\|" : std::string(1, c == '\n' ? ' ' : c);
    return escaped;
  };
  std::string text = "| Questionnaire | Id | Question | Answers |\n|---|---|---|---|\n";
  for (const Form form : kForms) {
    for (const Question& question : design.form(form).questions) {
      std::string answers = question.accepted();
      for (std::size_t i = 0; i < question.choices.size(); ++i) {
        if (question.type != Question::Type::kLikert || question.choices[i].empty()) continue;
        answers += fmt::format("; {} is “{}”", i + 1, question.choices[i]);
      }
      text +=
          fmt::format("| {} | `{}` | {} | {}{} |\n", name_of(form), question.id,
                      cell(question.text), cell(answers), question.optional ? "; optional" : "");
    }
  }
  return text;
}

std::string codebook(const DataSet& data, const Tables& tables) {
  const auto scripted = std::ranges::count_if(
      data.participants, [](const ParticipantData& each) { return each.participant.scripted; });
  return fmt::format(
      R"(# {}: codebook

Export format 1. The game is {}, and conditions vary {} participants, assigned {}.

| | In these tables | Withdrew, and were deleted |
|---|---|---|
| People | {} | {} |
| Scripted participants, who are not people | {} | {} |

Files are UTF-8, and times are UTC. Text that starts with `=`, `+`, `-`, `@`, a tab or an apostrophe,
and is no number, has an apostrophe put in front, so that no spreadsheet runs it. Take one away to
get what was typed. The next export to this folder replaces the files that `{}` lists.

## participants.csv

One row for each participant.

{}
## games.csv

One row for each game that was started.

{}
## moves.csv

One row for each decision, but for those that were undone.

{}
## answers.csv

One row for each question on a page that was handed in.

{}
## Questions

{})",
      data.design.logistics.title, data.game->info().title,
      data.design.within ? "within" : "between",
      data.design.blocks ? "in balanced blocks" : "at random",
      std::ssize(data.participants) - scripted, data.withdrawn(false), scripted,
      data.withdrawn(true), kExportList, tables.participants.legend(), tables.games.legend(),
      tables.moves.legend(), tables.answers.legend(), questions_legend(data.design));
}

// A file of the export. Its contents are made when they are needed, since there may be many games.
using ExportFile = std::pair<std::string, std::function<std::string()>>;

std::vector<ExportFile> export_files(const DataSet& data, const Tables& tables) {
  std::vector<ExportFile> files = {{"participants.csv", [&] { return tables.participants.csv(); }},
                                   {"games.csv", [&] { return tables.games.csv(); }},
                                   {"moves.csv", [&] { return tables.moves.csv(); }},
                                   {"answers.csv", [&] { return tables.answers.csv(); }},
                                   {"codebook.md", [&] { return codebook(data, tables); }}};
  for (const ParticipantData& entry : data.participants) {
    for (const PlayedGame& game : entry.games) {
      const std::string stem = "games/" + game_file_stem(entry.participant, game.number);
      files.emplace_back(stem + ".jsonl", [&] { return write_record(game.record); });
      files.emplace_back(stem + ".txt", [&] { return narration(game.record, false); });
    }
  }
  for (const auto& consent : data.consents) {
    files.emplace_back(fmt::format("consent/{}.md", consent.first),
                       [&] { return consent.second + '\n'; });
  }
  return files;
}

}  // namespace

void write_export(const DataSet& data, const std::filesystem::path& folder) {
  const Tables tables(data);
  const std::vector<ExportFile> files = export_files(data, tables);
  const PrivateFiles private_files;
  OwnedFiles output = last_export(folder);
  for (const ExportFile& file : files) output.check(file.first);
  for (const auto& [name, contents] : files) output.write(name, contents());
  output.finish();
}

}  // namespace kibitz::people
