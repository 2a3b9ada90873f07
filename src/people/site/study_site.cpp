#include "people/site/study_site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "people/design/consent.hpp"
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
  if (!body.contains("id")) return "";
  std::string id(trim(server::text_field(body, "id", kMaxRecruitId)));
  const auto fits = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_.@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  // This catches a recruiting site's placeholder that was never filled in.
  if (!std::ranges::all_of(id, fits)) {
    throw InputError(
        fmt::format("your link has {} where your id should be; open the study again "
                    "from the place that invited you",
                    in_quotes(id)));
  }
  return id;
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
      roster_(site.services().database, site.services().store) {
  roster_.adopt(design(), study_.file);
  // The last server may have been stopped in the middle of a withdrawal.
  site.services().database.scrub();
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
  if (all.empty()) return {};
  std::vector<std::string> lines;
  if (all.back()->consent_digest != consent_digest(design().logistics.consent)) {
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

bool StudySite::full() const {
  const auto holds_place = [&](const Participant* each) {
    return !each->scripted && each->status(design(), now()) != Status::kDropped;
  };
  const std::vector<const Participant*> all = roster_.all();
  return std::ranges::count_if(all, holds_place) >= design().logistics.places ||
         std::ssize(all) >= kMaxParticipants;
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
  if (!participant.recruit.empty() && roster_.recruit_used(participant.recruit)) {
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
  // A request that is sent twice, or from an old tab, is told where things stand.
  if (quoted != participant.page || participant.completed) return progress_json(participant);
  const Page& current = pages_[participant.page];
  participant.seen = now();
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
  roster_.erase(std::string(participant.token));
}

void StudySite::record_teammate_move(const server::RoomData& room,
                                     const server::SpokenMove& spoken) {
  // Less is lost in the delays of a network.
  constexpr Milliseconds kNoticeable{300};
  const Participant* found = roster_.find(room.host);
  if (found == nullptr) return;
  roster_.saw(room.host, now());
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
