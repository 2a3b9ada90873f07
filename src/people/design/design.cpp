#include "people/design/design.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/json.hpp"
#include "base/stored_json.hpp"

namespace kibitz::people {
namespace {

Json setup_json(const Settings& settings) {
  Json json = Json::object();
  for (const auto& [key, value, contents] : settings) {
    json[key] = contents.empty() ? value : digest(contents);
  }
  return json;
}

Settings setup_from(const Json& json) {
  Settings settings;
  for (const auto& [key, value] : json.items()) settings.push_back({key, value.get<std::string>()});
  return settings;
}

Json tutorial_json(const Tutorial& tutorial) {
  Json json;
  json["settings"] = setup_json(tutorial.settings);
  json["deal"] = tutorial.deal;
  json["seat"] = tutorial.seat;
  json["steps"] = Json::array();
  for (const auto& [text, point, move, then] : tutorial.lessons) {
    json["steps"].push_back({{"text", text}, {"point", point}, {"move", move}, {"then", then}});
  }
  json["check"] = questionnaire_json(tutorial.check, true);
  return json;
}

Tutorial tutorial_from(const Json& json) {
  Tutorial tutorial{.settings = setup_from(json.at("settings")),
                    .deal = stored_integer<std::uint64_t>(json.at("deal")),
                    .seat = stored_integer<Seat>(json.at("seat")),
                    .check = questionnaire_from(json.at("check"))};
  for (const Json& step : json.at("steps")) {
    Lesson& lesson = tutorial.lessons.emplace_back();
    step.at("text").get_to(lesson.text);
    step.at("point").get_to(lesson.point);
    step.at("move").get_to(lesson.move);
    step.at("then").get_to(lesson.then);
  }
  return tutorial;
}

}  // namespace

const char* name_of(Form form) {
  constexpr std::array kNames = {"before", "after_each_game", "after"};
  return kNames[static_cast<std::size_t>(form)];
}

std::string Page::name() const {
  switch (kind) {
    case Kind::kLesson: return "tutorial";
    case Kind::kCheck: return "check of understanding";
    case Kind::kBriefing: return fmt::format("before game {}", number);
    case Kind::kGame: return fmt::format("game {}", number);
    case Kind::kDone: return "done";
    case Kind::kQuestions: break;
  }
  if (form == Form::kAfterEachGame) return fmt::format("questions on game {}", number);
  return form == Form::kBefore ? "first questions" : "last questions";
}

std::vector<Page> pages_of(const Design& design) {
  using Kind = Page::Kind;
  std::vector<Page> pages;
  const auto ask = [&](Form form, int game) {
    if (!design.form(form).questions.empty()) pages.push_back({Kind::kQuestions, game, form});
  };
  ask(Form::kBefore, 0);
  for (int lesson = 1; lesson <= std::ssize(design.tutorial.lessons); ++lesson) {
    pages.push_back({Kind::kLesson, lesson});
  }
  if (!design.tutorial.check.questions.empty()) pages.push_back({Kind::kCheck});
  for (int game = 1; game <= design.games; ++game) {
    pages.push_back({Kind::kBriefing, game});
    pages.push_back({Kind::kGame, game});
    ask(Form::kAfterEachGame, game);
  }
  ask(Form::kAfter, 0);
  pages.push_back({Kind::kDone});
  return pages;
}

Json design_json(const Design& design) {
  Json json;
  json["game"] = design.game;
  for (const Settings& setup : design.setups) json["settings"].push_back(setup_json(setup));
  json["deals"] = design.deals;
  for (const Condition& condition : design.conditions) {
    json["condition"].push_back({{"name", condition.name},
                                 {"agent", condition.agent},
                                 {"explains", condition.explains},
                                 {"suggests", condition.suggests},
                                 {"ceiling", condition.ceiling}});
    if (condition.explains_hints) json["condition"].back()["explains_hints"] = true;
  }
  json["design"] = design.within ? "within" : "between";
  json["assignment"] = design.blocks ? "blocks" : "random";
  json["games"] = design.games;
  json["seat"] = design.seat;
  json["teammate"] = design.teammate;
  json["pace"] = design.pace.count();
  json["undo"] = design.undo;
  json["briefing"] = design.briefing;
  json["tutorial"] = tutorial_json(design.tutorial);
  for (const Form form : kForms) json[name_of(form)] = questionnaire_json(design.form(form), true);
  return json;
}

Json stored_design(const Design& design) {
  return {{"title", design.logistics.title},
          {"patience", design.logistics.dropped_after.count()},
          {"design", design_json(design)}};
}

Design design_from(const Json& stored) {
  Design design;
  stored.at("title").get_to(design.logistics.title);
  design.logistics.dropped_after =
      Milliseconds(stored_integer<std::int64_t>(stored.at("patience")));
  const Json& json = stored.at("design");
  json.at("game").get_to(design.game);
  for (const Json& setup : json.at("settings")) design.setups.push_back(setup_from(setup));
  for (const Json& deal : json.at("deals")) read_integer(deal, design.deals.emplace_back());
  for (const Json& each : json.at("condition")) {
    Condition& condition = design.conditions.emplace_back();
    each.at("name").get_to(condition.name);
    each.at("agent").get_to(condition.agent);
    each.at("explains").get_to(condition.explains);
    condition.explains_hints = each.value("explains_hints", false);
    each.at("suggests").get_to(condition.suggests);
    each.at("ceiling").get_to(condition.ceiling);
  }
  design.within = json.at("design") == "within";
  design.blocks = json.at("assignment") == "blocks";
  read_integer(json.at("games"), design.games);
  read_integer(json.at("seat"), design.seat);
  json.at("teammate").get_to(design.teammate);
  design.pace = Milliseconds(stored_integer<std::int64_t>(json.at("pace")));
  json.at("undo").get_to(design.undo);
  json.at("briefing").get_to(design.briefing);
  design.tutorial = tutorial_from(json.at("tutorial"));
  for (const Form form : kForms) {
    design.forms[static_cast<std::size_t>(form)] = questionnaire_from(json.at(name_of(form)));
  }
  return design;
}

}  // namespace kibitz::people
