#include "people/site/participant.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/stored_json.hpp"

namespace kibitz::people {

const char* name_of(Status status) {
  constexpr std::array kNames = {"active", "dropped", "completed"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string Participant::label() const {
  return fmt::format("{}{:04}", scripted ? "scripted-" : "P", number);
}

Status Participant::status(const Design& design, Milliseconds now) const {
  if (completed) return Status::kCompleted;
  return stays_dropped || now - seen > design.logistics.dropped_after ? Status::kDropped
                                                                      : Status::kActive;
}

Json participant_json(const Participant& participant) {
  Json json;
  json["recruit"] = participant.recruit;
  json["scripted"] = participant.scripted;
  json["consent_version"] = participant.consent_version;
  json["consent_digest"] = participant.consent_digest;
  json["joined"] = participant.joined.count();
  json["seen"] = participant.seen.count();
  if (participant.stays_dropped) json["stays_dropped"] = true;
  json["stop"] = participant.page;
  json["check_attempts"] = participant.check_attempts;
  json["arm"] = participant.arm;
  json["place_in_arm"] = participant.place_in_arm;
  if (participant.completed) json["completed"] = participant.completed->count();
  json["code"] = participant.code;
  json["games"] = Json::array();
  for (const AssignedGame& assigned : participant.games) {
    Json& game = json["games"].emplace_back();
    game["room"] = assigned.room;
    game["condition"] = assigned.plan.condition;
    game["setup"] = assigned.plan.setup;
    if (assigned.plan.deal) game["deal"] = *assigned.plan.deal;
    game["build"] = assigned.build;
    game["started"] = assigned.started.count();
    game["late_moves"] = assigned.late_moves;
  }
  json["answers"] = Json::array();
  for (const Answer& given : participant.answers) {
    Json& answer = json["answers"].emplace_back();
    answer["form"] = static_cast<int>(given.form);
    answer["game"] = given.game;
    answer["question"] = given.question;
    answer["value"] = given.value;
    answer["given"] = given.given.count();
  }
  return json;
}

Participant participant_from(const Json& json) {
  const auto time = [](const Json& value) {
    return Milliseconds(stored_integer<std::int64_t>(value));
  };
  Participant participant;
  json.at("recruit").get_to(participant.recruit);
  json.at("scripted").get_to(participant.scripted);
  json.at("consent_version").get_to(participant.consent_version);
  json.at("consent_digest").get_to(participant.consent_digest);
  participant.joined = time(json.at("joined"));
  participant.seen = time(json.at("seen"));
  participant.stays_dropped = json.value("stays_dropped", false);
  read_integer(json.at("stop"), participant.page);
  read_integer(json.at("check_attempts"), participant.check_attempts);
  read_integer(json.at("arm"), participant.arm);
  read_integer(json.at("place_in_arm"), participant.place_in_arm);
  if (json.contains("completed")) participant.completed = time(json["completed"]);
  json.at("code").get_to(participant.code);
  for (const Json& game : json.at("games")) {
    AssignedGame& assigned = participant.games.emplace_back();
    game.at("room").get_to(assigned.room);
    read_integer(game.at("condition"), assigned.plan.condition);
    read_integer(game.at("setup"), assigned.plan.setup);
    if (game.contains("deal")) assigned.plan.deal = stored_integer<std::uint64_t>(game["deal"]);
    game.at("build").get_to(assigned.build);
    assigned.started = time(game.at("started"));
    read_integer(game.at("late_moves"), assigned.late_moves);
  }
  for (const Json& given : json.at("answers")) {
    Answer& answer = participant.answers.emplace_back();
    answer.form =
        kForms[json_integer(given.at("form"), "an answer's form", 0, std::ssize(kForms) - 1)];
    read_integer(given.at("game"), answer.game);
    given.at("question").get_to(answer.question);
    given.at("value").get_to(answer.value);
    answer.given = time(given.at("given"));
  }
  return participant;
}

}  // namespace kibitz::people
