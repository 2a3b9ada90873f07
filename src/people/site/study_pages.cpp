#include <fmt/format.h>

#include <cctype>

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
  const Frame& frame = design().frame;
  const GameInfo& info = study_.game->info();
  Json json;
  json["id"] = roster_.id();
  json["title"] = frame.title;
  json["consent"] = frame.consent;
  json["consent_digest"] = consent_digest(frame.consent);
  json["consent_version"] = frame.consent_version;
  json["id_parameter"] = frame.id_parameter;
  json["id_required"] = frame.id_required;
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
  const Stop& stop = course_[participant.stop];
  Json page = {{"kind", ""}, {"number", stop.number}, {"of", design().games}};
  switch (stop.kind) {
    case Stop::Kind::kLesson: {
      const Lesson& lesson = design().tutorial.lessons[stop.number - 1];
      page["kind"] = "lesson";
      page["of"] = design().tutorial.lessons.size();
      page["text"] = lesson.text;
      page["point"] = lesson.point;
      page["move"] = lesson.move;
      page["scene"] = study_.scenes[stop.number - 1];
      break;
    }
    case Stop::Kind::kCheck:
      page["kind"] = "check";
      page.update(questionnaire_json(design().tutorial.check, false));
      page["settings"] = settings_json(study_.rules[0]->options().settings());
      break;
    case Stop::Kind::kQuestions:
      page["kind"] = "questions";
      page.update(questionnaire_json(design().form(stop.form), false));
      break;
    case Stop::Kind::kBriefing:
      page["kind"] = "briefing";
      page["text"] = design().briefing;
      break;
    case Stop::Kind::kGame:
      page["kind"] = "game";
      page["room"] = participant.games.back().room;
      page["explains"] = design().conditions[participant.games.back().fixture.condition].explains;
      break;
    case Stop::Kind::kDone:
      page["kind"] = "done";
      page["text"] = design().frame.thanks;
      page["code"] = participant.code;
      page["link"] =
          replaced(replaced(design().frame.link, "{id}", percent_encoded(participant.recruit)),
                   "{code}", percent_encoded(participant.code));
  }
  return page;
}

Json StudySite::progress_json(const Participant& participant) const {
  return {{"participant", participant.label()},
          {"stop", participant.stop},
          {"stops", course_.size()},
          {"page", page_json(participant)}};
}

}  // namespace kibitz::people
