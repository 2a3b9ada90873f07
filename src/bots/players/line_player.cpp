#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "bots/players/bot_player.hpp"
#include "core/extensions/line_protocol.hpp"

namespace kibitz {
namespace {

// Speaks a game's own LineProtocol to one program, which is started anew for each game.
class LinePlayer final : public BotPlayer {
 public:
  using BotPlayer::BotPlayer;

  void begin(const Perspective& game, std::uint64_t /*seed*/) override {
    protocol_ = game.rules().type().extension<LineProtocol>();
    news_.clear();
    move_.reset();
    start();
    send_lines(protocol_->greeting(game, {limits().move_seconds, limits().start_limit()}));
    double seconds_left = limits().start_limit();
    while (const auto line = await_line(seconds_left)) {
      if (trim(*line) == protocol_->ready) return;
      note(fmt::format("ignored before {}: {}", protocol_->ready, in_quotes(*line)));
    }
    forfeit_for_silence(cause::kStart, fmt::format("did not send {} within {} s", protocol_->ready,
                                                   limits().start_limit()));
  }

  // The news is held back until its clock runs, so that it cannot think in its opponent's time.
  void observe(const Perspective& game, const Step& step) override {
    if (move_ || !news_.empty()) news_ = protocol_->news(game, step);
    move_.reset();
  }

  Action act(const Perspective& game, Seat /*seat*/) override {
    if (move_) return *move_;
    child().renew_output_limits();
    send_lines(std::exchange(news_, {}));
    double seconds_left = limits().move_seconds;
    while (const auto line = await_line(seconds_left)) {
      if (trim(*line).empty()) continue;
      move_ = protocol_->read_move(game.rules(), *line);
      if (move_) return *move_;
      forfeit(cause::kIllegal, fmt::format("sent {}, but a move looks like {}", in_quotes(*line),
                                           protocol_->move_examples));
    }
    forfeit_for_silence(cause::kTimeout,
                        fmt::format("did not move within {} s", limits().move_seconds));
  }

  void end(const Perspective& /*game*/, const Outcome& /*outcome*/) override {
    if (running()) {
      child().send(protocol_->end);
      Child::settle(std::array{&child()});
    }
    stop();
  }

 private:
  void send_lines(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) child().send(line);
  }

  const LineProtocol* protocol_ = nullptr;
  std::vector<std::string> news_;
  // Its choice for the present step. The program cannot be asked twice.
  std::optional<Action> move_;
};

}  // namespace

std::unique_ptr<Player> make_line_player(const Launch& launch) {
  return std::make_unique<LinePlayer>(launch);
}

}  // namespace kibitz
