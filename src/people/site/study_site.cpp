#include "people/site/study_site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <exception>
#include <map>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "people/design/consent.hpp"
#include "people/site/output_files.hpp"
#include "people/site/overview.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::people {
namespace {

using server::HttpError;
using server::Request;

constexpr std::size_t kMaxRecruitId = 128;

// The site's log and its text logs of games show this; visitors never do.
std::string teammate_name(const Design& design, const GamePlan& plan) {
  return fmt::format("{} (set-up {})", design.conditions[plan.condition].name, plan.setup + 1);
}

// Every participant in a condition must meet the same game, and nothing may tell them its agent.
server::RoomPolicy room_policy(const Design& design, const Condition& condition) {
  return {.hidden = true,
          .locked = true,
          .undo = design.undo,
          .agent_alias = design.teammate,
          .keeps_agents = true,
          .teammate_advises = true,
          .steady_pace = design.pace,
          .explains_moves = condition.explains,
          .explains_hints = condition.explains_hints};
}

std::string recruit_in(const Json& body) {
  return body.contains("id") ? checked_recruit_id(server::text_field(body, "id", kMaxRecruitId))
                             : "";
}

// One for each question, in order.
std::vector<std::string> checked_answers(const Questionnaire& form, const Json& body) {
  const Json given = body.value("answers", Json::object());
  if (!given.is_object()) throw InputError("answers must be an object, by the questions' ids");
  for (const auto& [id, answer] : given.items()) {
    if (std::ranges::count(form.questions, id, &Question::id) == 0) {
      throw InputError(fmt::format("this page has no question {}", in_quotes(id)));
    }
  }
  std::vector<std::string> values;
  values.reserve(form.questions.size());
  for (const Question& question : form.questions) {
    values.push_back(question.checked(given.value(question.id, Json())));
  }
  return values;
}

// Whether `body` has just the answers that are kept for a page that was handed in earlier.
bool repeats_answers(const Design& design, const Participant& participant, const Page& page,
                     const Json& body) {
  std::vector<std::string> kept;
  for (const Answer& answer : participant.answers) {
    if (answer.form == page.form && answer.game == page.number) kept.push_back(answer.value);
  }
  return kept == checked_answers(design.form(page.form), body);
}

Roster roster_for(const server::Services& services, const Study& study) {
  Roster roster(services.database);
  roster.adopt(study.design, study.file, services.loop.now());
  return roster;
}

// The hint for each wrong answer, by the question's id.
Json mistakes_in(const Questionnaire& check, const Json& body) {
  const std::vector<std::string> values = checked_answers(check, body);
  Json hints = Json::object();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Question& question = check.questions[i];
    if (values[i] != question.correct) hints[question.id] = question.hint;
  }
  return hints;
}

}  // namespace

StudySite::StudySite(server::Site& site, Study study)
    : site_(&site),
      study_(std::move(study)),
      pages_(pages_of(design())),
      arms_(arms_of(design())),
      roster_(roster_for(site.services(), study_)),
      used_ids_(site.services().database, roster_) {
  // The last server may have been stopped in the middle of a withdrawal.
  site.services().database.scrub();
  remove_stale_outputs();
  for (int condition = 0; condition < std::ssize(study_.teammates); ++condition) {
    for (int setup = 0; setup < std::ssize(study_.rules); ++setup) {
      site.services().site_catalog.add_own(teammate_name(design(), {condition, setup}),
                                           study_.teammates[condition][setup]);
    }
  }
  site.rooms().on_spoken_move(
      [this](const auto& room, const auto& said) { record_teammate_move(room, said); });
  add_routes();
}

void StudySite::add_routes() {
  const auto add = [&](const char* method, const char* path, auto serve, bool creates = false) {
    site_->add({method, path,
                [serve](const Request& request, const std::string& id, const server::Reply& reply) {
                  reply(server::json_response(serve(request, id)));
                },
                creates});
  };
  using Id = const std::string&;
  add("GET", "/api/study", [this](const Request&, Id) { return invitation_json(); });
  add(
      "POST", "/api/study/join", [this](const Request& request, Id) { return join(request); },
      true);
  add("GET", "/api/study/progress", [this](const Request& request, Id) {
    const Participant* participant = roster_.find(server::bearer_token(request));
    return participant != nullptr ? progress_json(*participant) : Json({{"page", nullptr}});
  });
  add("POST", "/api/study/progress", [this](const Request& request, Id) { return go_on(request); });
  add("POST", "/api/study/presence", [this](const Request& request, Id) {
    const Participant& participant = caller(request);
    mark_seen(participant);
    return progress_json(participant);
  });
  add("GET", "/api/study/consent", [this](const Request& request, Id) {
    const Participant& participant = caller(request);
    return Json({{"text", roster_.consents()[participant.consent_digest]},
                 {"version", participant.consent_version}});
  });
  add("POST", "/api/study/withdraw", [this](const Request& request, Id) {
    if (const auto* participant = roster_.find(server::bearer_token(request)))
      withdraw(*participant);
    return Json::object();
  });
  add("GET", "/api/study/overview", [this](const Request& request, Id) {
    require_researcher(request);
    return overview_json(design(), roster_, now());
  });
  add("POST", "/api/study/participants/*/withdraw", [this](const Request& request, Id label) {
    require_researcher(request);
    const std::vector<const Participant*> all = roster_.all();
    const auto found = std::ranges::find(all, label, &Participant::label);
    if (found == all.end()) throw HttpError(404, "there is no such participant");
    withdraw(**found);
    return Json::object();
  });
  site_->add({"GET", "/", [](const Request& request, Id, const server::Reply& reply) {
                reply({302, {{"Location", "/study" + request.target.substr(1)}}});
              }});
}

std::string StudySite::build_of(const GamePlan& plan) const {
  constexpr std::size_t kDigits = 8;
  return digest(study_.game->info().source + study_.teammates[plan.condition][plan.setup].identity)
      .substr(0, kDigits);
}

std::vector<std::string> StudySite::changes() const {
  const std::vector<const Participant*> all = roster_.all();
  std::vector<std::string> lines;
  if (used_ids_.key_was_lost()) {
    lines.push_back(fmt::format(
        "{} was missing from the data folder, so those who have withdrawn can take part again; to "
        "prevent that, put the old one back and restart",
        kRecruitKeyFile));
  }
  if (!all.empty() && all.back()->consent_digest != consent_digest(design().logistics.consent)) {
    lines.emplace_back("the consent text has changed; each participant's is recorded");
  }
  std::map<int, const AssignedGame*> latest;
  for (const Participant* participant : all) {
    for (const AssignedGame& game : participant->games) latest[game.plan.condition] = &game;
  }
  for (const auto& [condition, game] : latest) {
    if (game->build == build_of(game->plan)) continue;
    lines.push_back(
        fmt::format("{}: this agent, or Kibitz itself, has changed since its last "
                    "game; the export and the report will say so",
                    study_.places[condition]));
  }
  return lines;
}

bool StudySite::places_taken() const {
  const auto holds_place = [&](const Participant* each) {
    return !each->scripted && each->status(design(), now()) != Status::kDropped;
  };
  return std::ranges::count_if(roster_.all(), holds_place) >= design().logistics.places;
}

// The place of someone who has dropped out is given to others, and is theirs again only if free.
bool StudySite::lost_place(const Participant& participant) const {
  return !participant.scripted && participant.status(design(), now()) == Status::kDropped &&
         places_taken();
}

bool StudySite::full() const {
  return places_taken() || std::ssize(roster_.all()) >= kMaxParticipants;
}

void StudySite::mark_seen(const Participant& participant) {
  // So that a quick game does not write the participant again with each move.
  constexpr Milliseconds kPrecision{5000};
  if (participant.completed || now() - participant.seen < kPrecision) return;
  if (lost_place(participant)) return;
  Participant changed = participant;
  changed.seen_at(now());
  roster_.save(std::move(changed));
}

const Participant& StudySite::caller(const Request& request) const {
  const Participant* participant = roster_.find(server::bearer_token(request));
  if (participant == nullptr) throw HttpError(404, "you are not taking part in this study");
  return *participant;
}

void StudySite::require_researcher(const Request& request) const {
  const std::string expected = "Bearer " + roster_.secret();
  const std::string_view given = server::header(request, "authorization");
  // Every byte is compared, so that the time taken tells nothing.
  std::size_t differences = expected.size() ^ given.size();
  for (std::size_t i = 0; i < std::min(expected.size(), given.size()); ++i) {
    differences |= static_cast<unsigned char>(expected[i] ^ given[i]);
  }
  if (differences != 0) {
    throw HttpError(403, "this page needs the whole link that the server printed when it started");
  }
}

Json StudySite::join(const Request& request) {
  const std::string token = server::bearer_token(request);
  if (const Participant* known = roster_.find(token)) return progress_json(*known);
  const Json body = with_known_keys(parse_json(request.body), {"id", "consent", "scripted"});
  const Logistics& logistics = design().logistics;
  const Participant participant{.token = token,
                                .recruit = recruit_in(body),
                                .scripted = server::flag_field(body, "scripted", false),
                                .consent_version = logistics.consent_version,
                                .consent_digest = consent_digest(logistics.consent),
                                .joined = now(),
                                .seen = now()};
  if (json_string(body.value("consent", Json("")), "consent") != participant.consent_digest) {
    throw HttpError(409, "the consent form has changed; reload this page to read it");
  }
  if (participant.recruit.empty() && logistics.id_required) {
    throw InputError("your link has no id; open the study again from the place that invited you");
  }
  if (!participant.recruit.empty() && used_ids_.contains(participant.recruit)) {
    throw HttpError(409,
                    "this id has already been used, and each takes part once. If you began and "
                    "did not finish, open your link in the browser in which you began");
  }
  if (full()) throw HttpError(409, "this study has all the participants that it needs");
  return progress_json(roster_.save(participant));
}

// Works on a copy, so that a refusal changes nothing.
Json StudySite::go_on(const Request& request) {
  Participant participant = caller(request);
  const Json body = with_known_keys(parse_json(request.body), {"stop", "answers"});
  const auto quoted = static_cast<std::size_t>(
      json_integer(json_field(body, "stop"), "stop", 0, std::ssize(pages_) - 1));
  if (quoted < participant.page && pages_[quoted].kind == Page::Kind::kQuestions &&
      !repeats_answers(design(), participant, pages_[quoted], body)) {
    throw HttpError(409,
                    "these answers were not saved, because this page has already been handed in "
                    "with others, perhaps from another tab. The first ones are kept");
  }
  if (lost_place(participant)) {
    throw HttpError(409, "the study has filled up while you were away, so this was not saved");
  }
  // A request that is sent twice, or from an old tab, is told where things stand.
  if (quoted != participant.page || participant.completed) return progress_json(participant);
  const Page& current = pages_[participant.page];
  participant.seen_at(now());
  if (current.kind == Page::Kind::kCheck) {
    const Json hints = mistakes_in(design().tutorial.check, body);
    ++participant.check_attempts;
    if (!hints.empty()) {
      Json progress = progress_json(roster_.save(std::move(participant)));
      progress["page"]["mistakes"] = hints;
      return progress;
    }
  } else if (current.kind == Page::Kind::kQuestions) {
    const Questionnaire& form = design().form(current.form);
    const std::vector<std::string> values = checked_answers(form, body);
    for (std::size_t i = 0; i < values.size(); ++i) {
      participant.answers.push_back(
          {current.form, current.number, form.questions[i].id, values[i], now()});
    }
  } else if (current.kind == Page::Kind::kBriefing) {
    start_game(participant);
  } else if (current.kind == Page::Kind::kGame) {
    const auto room = site_->rooms().find(participant.games.back().room);
    if (room && room->data().phase != server::Phase::kOver) {
      throw HttpError(409, "the game is not over yet");
    }
  }
  if (pages_[++participant.page].kind == Page::Kind::kDone) {
    constexpr std::size_t kRandomSymbols = 8;
    std::string random = server::new_id().substr(0, kRandomSymbols);
    for (char& symbol : random) symbol = static_cast<char>(std::toupper(symbol));
    participant.code = replaced(design().logistics.code, "{random}", random);
    participant.completed = now();
  }
  return progress_json(roster_.save(std::move(participant)));
}

void StudySite::start_game(Participant& participant) {
  if (participant.arm == kNoArm) {
    std::vector<int> assigned(arms_.size());
    for (int arm = 0; arm < std::ssize(arms_); ++arm) {
      assigned[arm] = roster_.arm_counts(participant.scripted, arm).assigned;
    }
    Rng rng(server::secret_seed());
    participant.arm = draw_arm(assigned, design().blocks, rng);
    participant.place_in_arm = assigned[participant.arm];
  }
  const GamePlan plan = plan_game(design(), arms_[participant.arm], participant.place_in_arm,
                                  static_cast<int>(participant.games.size()));
  const Condition& condition = design().conditions[plan.condition];
  server::RoomData room{.game = design().game,
                        .chosen = design().setups[plan.setup],
                        .host = participant.token,
                        .advice = condition.suggests,
                        .policy = room_policy(design(), condition),
                        .seed = plan.deal ? game_seeds(*plan.deal, 0).chance : 0};
  room.seats.assign(study_.rules[plan.setup]->seats(), {.agent = teammate_name(design(), plan)});
  room.seats[design().seat] = {participant.token,
                               participant.scripted ? "Scripted participant" : "Participant"};
  const std::string id = site_->rooms().open(std::move(room), true);
  participant.games.push_back({id, plan, build_of(plan), now()});
}

void StudySite::withdraw(const Participant& participant) {
  for (const AssignedGame& game : participant.games) site_->rooms().erase(game.room);
  used_ids_.remember(participant.recruit);
  roster_.erase(std::string(participant.token));
  remove_stale_outputs();
}

// Once the withdrawal is on disk, since any output made after that is free of it.
void StudySite::remove_stale_outputs() {
  const server::Services& services = site_->services();
  if (!roster_.outputs_stale()) return;
  services.database.then([this, &services, withdrawal = ++withdrawals_] {
    // A later withdrawal has its own turn.
    if (withdrawal != withdrawals_) return;
    try {
      if (remove_outputs(services.database.folder())) {
        services.log(
            "someone has withdrawn, so the exports and reports in the data folder are removed");
        return roster_.outputs_removed();
      }
      services.loop.after(std::chrono::seconds(1), [this] { remove_stale_outputs(); });
    } catch (const std::exception& error) {
      services.log(fmt::format("the data folder may still hold someone who has withdrawn: {}",
                               error.what()));
    }
  });
}

void StudySite::record_teammate_move(const server::RoomData& room,
                                     const server::SpokenMove& spoken) {
  // Less is lost in the delays of a network.
  constexpr Milliseconds kNoticeable{300};
  const Participant* found = roster_.find(room.host);
  if (found == nullptr) return;
  mark_seen(*found);
  if (spoken.advised || !spoken.words.empty()) {
    roster_.add_message(room.id, {spoken.step, spoken.advised, spoken.move, spoken.words, now()});
  }
  if (design().pace.count() > 0 && spoken.delay > kNoticeable) {
    Participant participant = *found;
    ++participant.games.back().late_moves;
    roster_.save(std::move(participant));
  }
}

}  // namespace kibitz::people
