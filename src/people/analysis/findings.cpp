#include "people/analysis/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "base/words.hpp"
#include "people/site/overview.hpp"

namespace kibitz::people {
namespace {

using ParticipantList = std::vector<const ParticipantData*>;

double thinking_minutes(const PlayedGame& game, Seat person) {
  Milliseconds total{0};
  for (const TimedMove& move : game.moves) {
    if (move.stored.seat == person) total += move.stored.thinking_time;
  }
  return std::chrono::duration<double, std::ratio<60>>(total).count();
}

void add_results(Findings& findings, const GameInfo& info, const ParticipantList& participants) {
  const auto add = [&](const std::string& name, const std::string& label, bool rate,
                       const std::function<double(const PlayedGame&)>& value) {
    std::vector<Observation> observations;
    for (std::uint32_t who = 0; who < participants.size(); ++who) {
      for (const PlayedGame& game : participants[who]->games) {
        if (game.counts()) observations.push_back({who, game.assigned.plan.condition, value(game)});
      }
    }
    findings.results.push_back(
        {label, "", {{name, label, rate, compare(observations, findings.design.within, rate)}}});
  };
  add("won", "Games won", true,
      [](const PlayedGame& game) { return game.result->outcome.payoffs[0] >= 1 ? 1 : 0; });
  add("score", info.score_label, false,
      [](const PlayedGame& game) { return game.result->outcome.score; });
  if (info.ranked_by_score) std::swap(findings.results[0], findings.results[1]);
  add("turns", "Turns", false, [](const PlayedGame& game) { return game.result->outcome.turns; });
  for (std::size_t i = 0; i < info.measures.size() && !info.measures[i].by_seat; ++i) {
    add(info.measures[i].name, info.measures[i].label, false,
        [i](const PlayedGame& game) { return game.result->outcome.measures[i]; });
  }
  add("thinking_minutes", "Minutes that the participant thought", false,
      [&](const PlayedGame& game) { return thinking_minutes(game, findings.design.seat); });
}

struct GivenAnswer {
  std::uint32_t who;
  int group;
  const Answer* answer;
};

std::vector<GivenAnswer> answers_to(const Design& design, const ParticipantList& participants,
                                    Form form, const Question& question) {
  std::vector<GivenAnswer> given;
  for (std::uint32_t who = 0; who < participants.size(); ++who) {
    const std::vector<PlayedGame>& games = participants[who]->games;
    for (const Answer& answer : participants[who]->participant.answers) {
      if (answer.form != form || answer.question != question.id || answer.value.empty()) continue;
      if (answer.game == 0 && design.within) {
        given.push_back({who, kEveryone, &answer});
      } else if (!games.empty()) {
        const PlayedGame& game = games[std::max(answer.game, 1) - 1];
        if (answer.game > 0 && !game.counts()) continue;
        given.push_back({who, game.assigned.plan.condition, &answer});
      }
    }
  }
  return given;
}

void add_question(Findings& findings, const ParticipantList& participants, Form form,
                  const Question& question) {
  const std::vector<GivenAnswer> given = answers_to(findings.design, participants, form, question);
  if (given.empty()) return;
  if (question.type == Question::Type::kText) {
    lab::Table table{{"Participant", "Condition", "Answer"}, 3};
    for (const auto& [who, group, answer] : given) {
      std::string text = answer->value;
      std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
      table.rows.push_back(
          {participants[who]->participant.label(), findings.group_name(group), text});
    }
    findings.texts.emplace_back(question.text, std::move(table));
    return;
  }
  constexpr std::array kWhen = {"before the games", "after each game", "after the games"};
  Topic topic{question.text, fmt::format("Asked {}.", kWhen[static_cast<std::size_t>(form)])};
  const std::string name = fmt::format("{}.{}", name_of(form), question.id);
  const auto add = [&](Quantity quantity, const std::function<double(const std::string&)>& value) {
    std::vector<Observation> observations;
    observations.reserve(given.size());
    for (const auto& [who, group, answer] : given) {
      observations.push_back({who, group, value(answer->value)});
    }
    quantity.comparison = compare(observations, findings.design.within, quantity.rate);
    topic.quantities.push_back(std::move(quantity));
  };
  if (question.type == Question::Type::kChoice) {
    for (const std::string& choice : question.choices) {
      add({fmt::format("{}={}", name, choice), choice, true},
          [&](const std::string& answer) { return answer == choice ? 1 : 0; });
    }
  } else {
    add({name, "Mean answer"},
        [](const std::string& answer) { return parse_number(answer).value_or(0); });
  }
  if (question.type == Question::Type::kLikert) {
    topic.explanation += fmt::format(" 1 is “{}” and {} is “{}”.", question.choices.front(),
                                     question.choices.size(), question.choices.back());
  }
  findings.answers.push_back(std::move(topic));
}

// Where nobody is left, those who withdrew decide.
bool has_only_scripted(const DataSet& data) {
  if (data.participants.empty()) return data.withdrawn(true) > 0 && data.withdrawn(false) == 0;
  return std::ranges::all_of(data.participants,
                             [](const ParticipantData& each) { return each.participant.scripted; });
}

lab::Table flow_table(const DataSet& data, const ParticipantList& participants, bool scripted) {
  lab::Table table{{data.design.within ? "Order" : "Condition", "Began", "Completed", "Active",
                    "Dropped out", "Withdrew"}};
  const std::vector<Arm> arms = arms_of(data.design);
  for (int arm = kNoArm; arm < std::ssize(arms); ++arm) {
    std::map<Status, int> counts;
    const int withdrawn = data.arm_counts.at({scripted, arm}).withdrawn;
    int began = withdrawn;
    for (const ParticipantData* entry : participants) {
      if (entry->participant.arm != arm) continue;
      ++counts[entry->participant.status(data.design, data.read_at)];
      ++began;
    }
    if (arm == kNoArm && began == 0) continue;
    auto& row = table.rows.emplace_back();
    row.emplace_back(arm == kNoArm ? "(no game yet)" : arm_name(data.design, arms[arm]));
    for (const int count : {began, counts[Status::kCompleted], counts[Status::kActive],
                            counts[Status::kDropped], withdrawn}) {
      row.emplace_back(std::to_string(count));
    }
  }
  std::ranges::rotate(table.rows, table.rows.end() - std::ssize(arms));
  return table;
}

}  // namespace

std::string Findings::group_name(int group) const {
  if (group == kEveryone) return "everyone";
  const Condition& condition = design.conditions[group];
  return condition.name + (condition.ceiling ? " (ceiling)" : "");
}

Findings findings_of(const DataSet& data) {
  Findings findings{data.design};
  findings.scripted = has_only_scripted(data);
  ParticipantList participants;
  std::vector<const Participant*> cohort;
  int forfeits = 0;
  for (const ParticipantData& entry : data.participants) {
    if (entry.participant.scripted != findings.scripted) continue;
    participants.push_back(&entry);
    cohort.push_back(&entry.participant);
    ++findings.participants;
    findings.completed += entry.participant.completed ? 1 : 0;
    for (const PlayedGame& game : entry.games) {
      findings.games += game.counts() ? 1 : 0;
      forfeits += game.result && game.result->fault ? 1 : 0;
    }
  }
  std::vector<std::string>& warnings = findings.warnings = study_warnings(data.design, cohort);
  if (findings.scripted) {
    warnings.insert(warnings.begin(),
                    "Every participant here is scripted. These figures say nothing about people.");
  } else if (const std::size_t left_out = data.participants.size() - participants.size();
             left_out > 0) {
    warnings.push_back(fmt::format("Left out: {}.", counted(left_out, "scripted participant")));
  }
  if (forfeits > 0) {
    warnings.push_back(
        fmt::format("Left out, with the answers about them: {} in which the agent failed.",
                    counted(forfeits, "game")));
  }
  findings.flow = flow_table(data, participants, findings.scripted);
  if (findings.games > 0) add_results(findings, data.game->info(), participants);
  for (const Form form : {Form::kAfterEachGame, Form::kAfter, Form::kBefore}) {
    for (const Question& question : data.design.form(form).questions) {
      add_question(findings, participants, form, question);
    }
  }
  return findings;
}

}  // namespace kibitz::people
