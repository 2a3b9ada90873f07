#include "coach/narration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

std::string seat_label(const Record& record, Seat seat) {
  return fmt::format("Seat {} ({})", seat, printable(record.players[seat]));
}

}  // namespace

std::string printable_lines(const std::string& text) {
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines += printable(std::string_view(text).substr(start, end - start)) + '\n';
    start = end + 1;
  }
  return lines;
}

std::string heading(const Record& record) {
  std::string text = record.rules->type().info().title;
  for (const Setting& setting : record.rules->options().settings()) {
    if (setting.value.empty() || setting.value.find('\n') != std::string::npos) continue;
    text += fmt::format(", {}={}", setting.key, printable(setting.value));
  }
  for (const Seat seat : Seats::below(record.rules->seats())) {
    text += fmt::format("\nSeat {}: {}", seat, printable(record.players[seat]));
  }
  return text + '\n';
}

std::string step_story(const Match& match, Seats viewers) {
  const Step& step = match.steps().back();
  std::string text = fmt::format("{:4}. ", match.steps().size());
  for (const Seat seat : step.seats) {
    text += fmt::format("{}seat {}: {}", seat == step.seats.first() ? "" : ", ", seat,
                        printable(match.rules().move_text(step.actions[seat])));
  }
  for (const Json& event : match.last_events(viewers)) {
    text += "\n        " + printable(event.value("text", ""));
  }
  return text + '\n';
}

std::string ending(const Record& record, const Match& end) {
  const std::optional<Result> result = result_of(record, end);
  const Outcome outcome = result ? result->outcome : end.outcome();
  const GameInfo& info = record.rules->type().info();
  const std::string when =
      fmt::format("after {} turn{}", outcome.turns, outcome.turns == 1 ? "" : "s");
  if (!result) return fmt::format("The game is unfinished {}.\n", when);
  std::string text;
  if (const auto& fault = result->fault) {
    for (const Seat seat : fault->seats) text += seat_label(record, seat) + " forfeits. ";
    text += printable(fmt::format("Cause: {}{}{}", fault->cause, fault->detail.empty() ? "" : "; ",
                                  fault->detail)) +
            '\n';
  }
  const auto best = std::ranges::max_element(outcome.payoffs);
  if (info.cooperative) {
    const char* verdict = *best == 1 ? "won" : *best == 0 ? "lost" : "over";
    const std::string cause = outcome.ending == verdict ? "" : " (" + outcome.ending + ")";
    return text + fmt::format("The game is {} {}{}. {}: {}.\n", verdict, when, cause,
                              info.score_label, outcome.score);
  }
  if (std::ranges::count(outcome.payoffs, *best) > 1) {
    return text + fmt::format("The game is drawn {} ({}).\n", when, outcome.ending);
  }
  const auto winner = static_cast<Seat>(best - outcome.payoffs.begin());
  return text + fmt::format("{} wins {} ({}).\n", seat_label(record, winner), when, outcome.ending);
}

Json summary_json(const Record& record, const Match& end) {
  const std::optional<Result> result = result_of(record, end);
  const Outcome outcome = result ? result->outcome : end.outcome();
  Json summary = {{"game", record.rules->type().info().name},
                  {"turns", outcome.turns},
                  {"over", result.has_value()},
                  {"score", outcome.score},
                  {"steps", end.steps().size()},
                  {"players", record.players},
                  {"ending", result ? Json(outcome.ending) : Json()},
                  {"payoffs", result ? Json(outcome.payoffs) : Json()},
                  {"fault", nullptr}};
  if (record.fault) {
    summary["fault"] = {
        {"seats", Json::array()}, {"cause", record.fault->cause}, {"detail", record.fault->detail}};
    for (const Seat seat : record.fault->seats) summary["fault"]["seats"].push_back(seat);
  }
  return summary;
}

std::string narration(const Record& record, bool boards, std::optional<Seats> viewers) {
  const Seats shown = viewers.value_or(Seats::below(record.rules->seats()));
  std::string text = heading(record);
  const std::unique_ptr<Match> end = replay(record, [&](const Match& match) {
    const std::size_t step = match.steps().size();
    if (step > 0) text += step_story(match, shown);
    if (boards || step == 0 || step == record.history.steps.size()) {
      text += fmt::format("\n{}\n", printable_lines(match.view_text(shown)));
    }
  });
  return text + ending(record, *end);
}

}  // namespace kibitz
