#include "bots/players/exec_player.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

constexpr int kExecVersion = 1;

Json begin_message(const Perspective& game, std::uint64_t seed) {
  // Small enough for every language's integers.
  constexpr int kSeedBits = 31;
  Json message = {{"type", "begin"}, {"protocol", kExecVersion}};
  message.update(rules_message(game.rules()));
  message["players"] = game.rules().seats();
  message["seats"] = Json::array();
  for (const Seat seat : game.seats()) message["seats"].push_back(seat);
  message["seed"] = seed >> (64 - kSeedBits);
  return message;
}

}  // namespace

Json rules_message(const Rules& rules) {
  Json message = {{"game", rules.type().info().name}, {"settings", Json::object()}};
  for (const Setting& setting : rules.options().settings()) {
    message["settings"][setting.key] = setting.value;
    if (!setting.contents.empty()) message["files"][setting.key] = decode_text(setting.contents);
  }
  return message;
}

std::optional<Json> read_exec_reply(std::string_view line) {
  try {
    Json reply = parse_json(line);
    if (!reply.is_object()) return {};
    return std::optional<Json>(std::in_place, std::move(reply));
  } catch (const InputError&) {
    return {};
  }
}

bool is_greeting(const Json& reply) { return reply.value("protocol", Json()) == kExecVersion; }

std::optional<std::string> move_in_reply(const Json& reply) {
  if (!reply.contains("move") || !reply["move"].is_string()) return {};
  return reply["move"].get<std::string>();
}

void ExecPlayer::begin(const Perspective& game, std::uint64_t seed) {
  steps_ = Json::array();
  Json message = begin_message(game, seed);
  message["view"] = view_of(game);
  if (running()) {
    try {
      greet(message);
      return;
    } catch (const Forfeit&) {
      note("starting it again: what it did after the last game does not count against this one");
    }
  }
  start();
  started();
  greet(message);
}

void ExecPlayer::observe(const Perspective& game, const Step& step) {
  Json moves = Json::array();
  for (const Seat seat : Seats::below(game.rules().seats())) {
    moves.push_back(step.seats.contains(seat) ? Json(game.rules().move_text(step.actions[seat]))
                                              : Json());
  }
  steps_.push_back({{"moves", std::move(moves)}, {"events", game.last_events()}});
}

Action ExecPlayer::act(const Perspective& game, Seat seat) {
  Json legal = Json::array();
  for (const Action action : game.legal(seat)) legal.push_back(game.rules().move_text(action));
  const Json reply = ask({{"type", "act"},
                          {"seat", seat},
                          {"legal", std::move(legal)},
                          {"view", view_of(game)},
                          {"steps", std::exchange(steps_, Json::array())}},
                         cause::kTimeout, limits().move_seconds);
  const std::optional<std::string> text = move_in_reply(reply);
  if (!text) {
    forfeit(cause::kProtocol, fmt::format(R"(answered "act" with {}, not with {{"move": "..."}})",
                                          in_quotes(json_text(reply))));
  }
  if (const std::optional<Action> action = game.rules().parse_move(*text)) return *action;
  throw Forfeit(cause::kIllegal,
                fmt::format(R"(it played {}, which is not among "legal")", in_quotes(*text)));
}

void ExecPlayer::end(const Perspective& game, const Outcome& outcome) {
  if (!running()) return;
  ask({{"type", "end"},
       {"ending", outcome.ending},
       {"payoffs", outcome.payoffs},
       {"score", outcome.score},
       {"view", view_of(game)},
       {"steps", std::exchange(steps_, Json::array())}},
      cause::kTimeout, limits().move_seconds);
  child().exchange(0);  // The last of this game's stderr.
}

void ExecPlayer::greet(const Json& message) {
  const Json reply = ask(message, cause::kStart, limits().start_limit());
  if (!is_greeting(reply)) {
    forfeit(cause::kProtocol,
            fmt::format(R"(answered "begin" with {}, not with {{"protocol": {}}})",
                        in_quotes(json_text(reply)), kExecVersion));
  }
}

Json ExecPlayer::ask(const Json& message, const char* late, double seconds) {
  const auto type = message["type"].get<std::string>();
  if (type != "begin") {
    while (const auto extra = waiting_line()) {
      if (!trim(*extra).empty()) refuse_line(*extra, "when nothing was asked");
    }
  }
  child().renew_output_limits();
  child().send(json_text(message));
  double seconds_left = seconds;
  while (const auto line = await_line(seconds_left)) {
    if (trim(*line).empty()) continue;
    std::optional<Json> reply = read_exec_reply(*line);
    if (!reply) {
      refuse_line(*line,
                  line->starts_with("#name") ? "as a gm: bot does" : "instead of a JSON object");
    }
    heard(*reply);
    return std::move(*reply);
  }
  forfeit_for_silence(late, fmt::format(R"(did not answer "{}" within {} s)", type, seconds));
}

void ExecPlayer::refuse_line(const std::string& line, std::string_view when) {
  forfeit(cause::kProtocol,
          fmt::format("wrote {} {}; stdout takes one JSON object for each message, and stderr "
                      "anything else",
                      in_quotes(line), when));
}

std::unique_ptr<Player> make_exec_player(const Launch& launch) {
  return std::make_unique<ExecPlayer>(launch);
}

}  // namespace kibitz
