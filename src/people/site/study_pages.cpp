#include <fmt/format.h>

#include <cctype>
#include <chrono>

#include "base/text.hpp"
#include "coach/game_json.hpp"
#include "people/design/consent.hpp"
#include "people/site/study_site.hpp"

// What a participant's browser is told. None of it may give away the agent or the condition.

namespace kibitz::people {
namespace {

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char c : text) {
    const bool plain = std::isalnum(c) != 0 || c == '-' || c == '_';
    encoded += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return encoded;
}

}  // namespace

Json StudySite::invitation_json() const {
  const Logistics& logistics = design().logistics;
  const GameInfo& info = study_.game->info();
  Json json;
  json["id"] = roster_.id();
  json["title"] = logistics.title;
  json["consent"] = logistics.consent;
  json["consent_digest"] = consent_digest(logistics.consent);
  json["consent_version"] = logistics.consent_version;
  json["id_parameter"] = logistics.id_parameter;
  json["id_required"] = logistics.id_required;
  json["full"] = full();
  json["teammate"] = design().teammate;
  json["game"] = {{"name", info.name},
                  {"title", info.title},
                  {"summary", info.summary},
                  {"undo", design().undo},
                  {"score_label", info.score_label}};
  return json;
}

Json StudySite::page_json(const Participant& participant) const {
  const Page& current = pages_[participant.page];
  Json page = {{"kind", ""}, {"number", current.number}, {"of", design().games}};
  if (lost_place(participant)) {
    page["kind"] = "no_place";
    return page;
  }
  switch (current.kind) {
    case Page::Kind::kLesson: {
      const Lesson& lesson = design().tutorial.lessons[current.number - 1];
      page["kind"] = "lesson";
      page["of"] = design().tutorial.lessons.size();
      page["text"] = lesson.text;
      page["point"] = lesson.point;
      page["move"] = lesson.move;
      page["scene"] = study_.scenes[current.number - 1];
      break;
    }
    case Page::Kind::kCheck:
      page["kind"] = "check";
      page.update(questionnaire_json(design().tutorial.check, false));
      page["settings"] = settings_json(study_.rules[0]->options().settings());
      break;
    case Page::Kind::kQuestions:
      page["kind"] = "questions";
      page.update(questionnaire_json(design().form(current.form), false));
      break;
    case Page::Kind::kBriefing:
      page["kind"] = "briefing";
      page["text"] = design().briefing;
      break;
    case Page::Kind::kGame:
      page["kind"] = "game";
      page["room"] = participant.games.back().room;
      page["explains"] = design().conditions[participant.games.back().plan.condition].explains;
      break;
    case Page::Kind::kDone:
      page["kind"] = "done";
      page["text"] = design().logistics.completion_text;
      page["code"] = participant.code;
      page["link"] =
          replaced(replaced(design().logistics.link, "{id}", percent_encoded(participant.recruit)),
                   "{code}", percent_encoded(participant.code));
  }
  return page;
}

Json StudySite::progress_json(const Participant& participant) const {
  return {{"participant", participant.label()},
          {"id", participant.recruit},
          {"joined", participant.joined / std::chrono::seconds(1)},
          {"stop", participant.page},
          {"stops", pages_.size()},
          {"page", page_json(participant)}};
}

}  // namespace kibitz::people
