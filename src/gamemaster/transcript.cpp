#include "gamemaster/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"
#include "process/limits.hpp"

namespace kibitz {
namespace {

constexpr std::string_view kBroadcastMark = "0:stdout all: ";
constexpr std::string_view kMasterNoteMark = "0:stderr: ";
constexpr std::string_view kForfeitMark = "Referee: player ";

class TranscriptReader {
 public:
  explicit TranscriptReader(const Catalog& catalog) : catalog_(&catalog) {}

  void read(std::string_view line) {
    if (line.starts_with(kBroadcastMark)) {
      read_broadcast(line.substr(kBroadcastMark.size()));
    } else if (line.starts_with(kMasterNoteMark)) {
      line.remove_prefix(kMasterNoteMark.size());
      if (const auto noted = cause_noted_by_master(line)) reason_ = {{}, *noted, std::string(line)};
    } else if (line.starts_with(kForfeitMark)) {
      const std::size_t open = line.find('(');
      const std::size_t close = line.find("): ", open);
      if (close == std::string_view::npos) return;
      reason_ = {{},
                 std::string(line.substr(open + 1, close - open - 1)),
                 std::string(line.substr(close + 3))};
    }
  }

  Record finish() {
    if (!match_) {
      throw InputError(
          "the game never began: the master broadcast no BEGIN GAME NAME NAME" +
          (reason_.detail.empty() ? "" : "; a player forfeited: " + printable(reason_.detail)));
    }
    record_.history = match_->history();
    if (loser_ && !match_->over()) {
      const bool by_mover = reason_.cause == cause::kIllegal;
      if (by_mover && !match_->to_act().contains(*loser_)) {
        throw InputError("FINAL gives the win to the player whose move was invalid");
      }
      record_.fault = reason_;
      record_.fault->seats = Seats::of(*loser_);
    }
    return std::move(record_);
  }

 private:
  void read_broadcast(std::string_view text) {
    if (const auto begin = read_begin_line(text)) {
      if (match_) throw InputError("a second game begins; give one transcript at a time");
      record_.rules = catalog_->game(begin->game).rules();
      require_game_master_game(*record_.rules);
      record_.players = {begin->names[0], begin->names[1]};
      match_ = record_.rules->start(0);
    } else if (!match_) {
      return;
    } else if (const auto verdict = read_final_line(text)) {
      read_verdict(*verdict);
    } else if (const auto move = read_move_line(*record_.rules, text)) {
      if (loser_) throw InputError("a move follows FINAL");
      if (!move->action) throw InputError(in_quotes(text) + " is not a move of this game");
      match_->apply(*move->action);
    }
  }

  void read_verdict(const FinalLine& verdict) {
    const std::vector<std::string>& names = record_.players;
    loser_ = verdict.loser == names[0] ? 0 : 1;
    if (verdict.loser != names[*loser_] || verdict.winner != names[1 - *loser_]) {
      throw InputError(fmt::format("FINAL must name the players, {} and {}", in_quotes(names[0]),
                                   in_quotes(names[1])));
    }
    if (match_->over() && match_->outcome().payoffs[1 - *loser_] != 1) {
      throw InputError(fmt::format("FINAL gives the win to {}, but the moves do not",
                                   in_quotes(verdict.winner)));
    }
  }

  const Catalog* catalog_;
  Record record_;
  std::unique_ptr<Match> match_;
  std::optional<Seat> loser_;
  // Lines of stderr can come late, so this may follow the verdict.
  Fault reason_{{}, "master's verdict", ""};
};

}  // namespace

bool is_transcript(std::string_view text) {
  return !trim(text).starts_with('{') && text.find(kBroadcastMark) != std::string_view::npos;
}

Record read_transcript(const Catalog& catalog, std::string_view text) {
  TranscriptReader reader(catalog);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    at_place(fmt::format("line {}", number), [&] { reader.read(trim(line)); });
  }
  return reader.finish();
}

}  // namespace kibitz
