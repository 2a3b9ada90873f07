#include "people/site/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/words.hpp"

namespace kibitz::people {
namespace {

using Cohort = std::vector<const Participant*>;

Json status_counts(const Design& design, const Cohort& members, Milliseconds now) {
  Json counts;
  for (const Status status : {Status::kActive, Status::kDropped, Status::kCompleted}) {
    counts[name_of(status)] = std::ranges::count_if(
        members, [&](const Participant* each) { return each->status(design, now) == status; });
  }
  return counts;
}

Json arms_json(const Design& design, const Roster& roster, bool scripted, const Cohort& cohort,
               Milliseconds now) {
  const std::vector<Arm> arms = arms_of(design);
  Json list = Json::array();
  for (int arm = kNoArm; arm < std::ssize(arms); ++arm) {
    Cohort members = cohort;
    std::erase_if(members, [&](const Participant* each) { return each->arm != arm; });
    Json& row = list.emplace_back(status_counts(design, members, now));
    row["name"] = arm == kNoArm ? Json() : Json(arm_name(design, arms[arm]));
    row["withdrawn"] = roster.arm_counts(scripted, arm).withdrawn;
  }
  return list;
}

Json stages_json(const Design& design, const Cohort& cohort, Milliseconds now) {
  const std::vector<Page> pages = pages_of(design);
  Json list = Json::array();
  for (std::size_t first = 0, end = 0; first < pages.size(); first = end) {
    while (end < pages.size() && pages[end].name() == pages[first].name()) ++end;
    Cohort members = cohort;
    std::erase_if(members,
                  [&](const Participant* each) { return each->page < first || each->page >= end; });
    list.emplace_back(status_counts(design, members, now))["name"] = pages[first].name();
  }
  return list;
}

Json conditions_json(const Design& design, const Cohort& cohort) {
  std::vector<int> games(design.conditions.size());
  std::vector<int> late(design.conditions.size());
  for (const Participant* participant : cohort) {
    for (const AssignedGame& game : participant->games) {
      ++games[game.plan.condition];
      late[game.plan.condition] += game.late_moves;
    }
  }
  Json list = Json::array();
  for (std::size_t i = 0; i < games.size(); ++i) {
    list.push_back({{"name", design.conditions[i].name},
                    {"agent", design.conditions[i].agent},
                    {"ceiling", design.conditions[i].ceiling},
                    {"games", games[i]},
                    {"late_moves", late[i]}});
  }
  return list;
}

}  // namespace

std::vector<std::string> study_warnings(const Design& design,
                                        std::span<const Participant* const> cohort) {
  std::set<std::string> consents;
  std::map<int, int> late;
  std::map<std::pair<int, int>, std::set<std::string>> builds;
  for (const Participant* participant : cohort) {
    consents.insert(participant->consent_digest);
    for (const AssignedGame& game : participant->games) {
      if (game.late_moves > 0) late[game.plan.condition] += game.late_moves;
      builds[{game.plan.condition, game.plan.setup}].insert(game.build);
    }
  }
  std::vector<std::string> lines;
  if (consents.size() > 1) {
    lines.push_back(
        fmt::format("Participants agreed to {} different consent texts; the export "
                    "says who saw which.",
                    consents.size()));
  }
  std::set<int> rebuilt;
  for (const auto& [plan, seen] : builds) {
    if (seen.size() == 1 || !rebuilt.insert(plan.first).second) continue;
    lines.push_back(
        fmt::format("The agent or the rules of “{}” changed during the study; the "
                    "column “build” of the export tells the games apart.",
                    design.conditions[plan.first].name));
  }
  for (const auto& [condition, moves] : late) {
    lines.push_back(fmt::format("“{}” made {} after the pace, which participants may have noticed.",
                                design.conditions[condition].name, counted(moves, "move")));
  }
  return lines;
}

Json overview_json(const Design& design, const Roster& roster, Milliseconds now) {
  constexpr std::size_t kMostListed = 1'000;
  const std::vector<Page> pages = pages_of(design);
  const std::vector<Arm> arms = arms_of(design);
  Json json;
  json["title"] = design.logistics.title;
  json["within"] = design.within;
  json["id_parameter"] = design.logistics.id_parameter;
  json["dropped_after_minutes"] = design.logistics.dropped_after / std::chrono::minutes(1);
  json["cohorts"] = Json::array();
  for (const bool scripted : {false, true}) {
    Cohort cohort = roster.all();
    std::erase_if(cohort, [&](const Participant* each) { return each->scripted != scripted; });
    Json& group = json["cohorts"].emplace_back();
    group["scripted"] = scripted;
    group["cautions"] = study_warnings(design, cohort);
    group["arms"] = arms_json(design, roster, scripted, cohort, now);
    group["stages"] = stages_json(design, cohort, now);
    group["conditions"] = conditions_json(design, cohort);
    group["participants"] = Json::array();
    std::ranges::reverse(cohort);
    cohort.resize(std::min(cohort.size(), kMostListed));
    for (const Participant* each : cohort) {
      Json& row = group["participants"].emplace_back();
      row["label"] = each->label();
      row["recruit"] = each->recruit;
      row["status"] = name_of(each->status(design, now));
      row["stage"] = pages[each->page].name();
      row["arm"] = each->arm == kNoArm ? "" : arm_name(design, arms[each->arm]);
      row["seen"] = each->seen / std::chrono::seconds(1);
    }
  }
  return json;
}

}  // namespace kibitz::people
