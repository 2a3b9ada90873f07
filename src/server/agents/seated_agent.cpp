#include "server/agents/seated_agent.hpp"

#include "base/error.hpp"
#include "process/interrupt.hpp"
#include "process/limits.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

SeatedAgent::SeatedAgent(Entrant agent, Seats seats, const Match& match, Seeds seeds,
                         std::atomic<int>* waiting)
    : agent_(std::move(agent)),
      seats_(seats),
      seed_(derive_seed(seeds.agent, seats.first())),
      waiting_(waiting),
      start_(match.rules().start(seeds.game, {.draws = match.history().draws})) {}

void SeatedAgent::forget() {
  if (player_ && waiting_ != nullptr) --*waiting_;
  player_.reset();
}

void SeatedAgent::catch_up(std::span<const Step> steps) {
  if (!player_) {
    // One that cannot join a game under way has to be kept, so those have a limit of their own.
    if (waiting_ != nullptr && !agent_.takes_openings && *waiting_ >= 2 * kMaxWaitingAgents) {
      throw Forfeit(cause::kStart, "too many bots are running");
    }
    match_ = start_->clone();
    player_ = agent_.make_player();
    if (waiting_ != nullptr) ++*waiting_;
    player_->begin({*match_, seats_}, derive_seed(seed_, steps.size()));
  }
  for (const Step& step : steps.subspan(match_->steps().size())) {
    match_->apply(step.actions);
    player_->observe({*match_, seats_}, step);
  }
}

std::vector<Advice> SeatedAgent::reasoned(Seat seat) {
  const Perspective game(*match_, seats_);
  auto* speaker = dynamic_cast<Speaker*>(player_.get());
  if (speaker == nullptr) return player_->advise(game, seat);
  Rng rng(derive_seed(seed_, match_->steps().size()));
  return {speaker->speak(game, seat, *match_->sample(seats_, rng))};
}

std::optional<AgentAnswer> SeatedAgent::think(std::span<const Step> steps, Seat seat,
                                              bool reasons) {
  if (dismissed_) return {};
  const auto failed = [&](const std::string& cause, const std::string& detail) {
    forget();
    dismiss();
    return AgentAnswer{.fault = Fault{seats_, cause, detail}};
  };
  try {
    catch_up(steps);
    const Perspective game(*match_, seats_);
    AgentAnswer answer;
    if (reasons) {
      answer.choices = reasoned(seat);
    } else {
      answer.choices.push_back({.line = {player_->act(game, seat)}});
    }
    if (answer.choices.empty() || answer.choices[0].line.empty() ||
        !match_->accepts(seat, answer.choices[0].line[0])) {
      return failed(cause::kIllegal, "it chose no legal move");
    }
    if (waiting_ != nullptr && *waiting_ > kMaxWaitingAgents && agent_.takes_openings) forget();
    return answer;
  } catch (const Interrupted&) {
    return {};
  } catch (const Forfeit& forfeit) {
    return failed(forfeit.cause(), forfeit.what());
  } catch (const std::exception& error) {
    return failed(player_ ? cause::kCrash : cause::kStart, error.what());
  }
}

void SeatedAgent::leave(std::span<const Step> steps, const std::optional<Result>& result) {
  try {
    if (player_ && result) {
      catch_up(steps);
      player_->end({*match_, seats_}, result->outcome);
    }
  } catch (const std::exception&) {
    dismiss();  // The result stands.
  }
  forget();
}

}  // namespace kibitz::server
