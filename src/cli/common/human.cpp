#include "cli/common/human.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "coach/narration.hpp"
#include "process/interrupt.hpp"

namespace kibitz::cli {
namespace {

// Places in the list of legal moves.
using MovePlaces = std::vector<std::size_t>;

std::string move_menu(const std::vector<std::string>& moves, const MovePlaces& places,
                      std::size_t most) {
  constexpr std::size_t kMenuWidth = 96;
  const std::size_t shown = std::min(places.size(), most);
  std::size_t width = 0;
  for (std::size_t i = 0; i < shown; ++i) width = std::max(width, moves[places[i]].size());
  const std::size_t across = std::max<std::size_t>(1, kMenuWidth / (width + 6));
  std::string menu;
  for (std::size_t i = 0; i < shown; ++i) {
    const bool last = (i + 1) % across == 0 || i + 1 == shown;
    menu += fmt::format("{:4}  {:{}}{}", places[i] + 1, printable(moves[places[i]]),
                        last ? 1 : width, last ? "\n" : "");
  }
  if (shown < places.size()) {
    menu += fmt::format("and {} more: type part of a move to narrow them down, or \"moves\".\n",
                        places.size() - shown);
  }
  return menu;
}

std::string without_gaps(std::string_view text) {
  std::string name = normal_name(text);
  std::erase(name, '_');
  return name;
}

// True if each typed word starts a word of the move, in order.
bool abbreviates(const std::vector<std::string>& typed, const std::string& move) {
  auto next = typed.begin();
  for (const std::string& word : split(normal_name(move), '_')) {
    if (next != typed.end() && word.starts_with(*next)) ++next;
  }
  return next == typed.end();
}

// The move itself in any spelling, else its number, else every move that it abbreviates.
MovePlaces moves_meant(std::string_view typed, const std::vector<std::string>& moves) {
  const auto where = [&](const auto& fits) {
    MovePlaces places;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (fits(i)) places.push_back(i);
    }
    return places;
  };
  const std::string plain = without_gaps(typed);
  MovePlaces places = where([&](std::size_t i) { return moves[i] == typed; });
  if (places.empty())
    places = where([&](std::size_t i) { return without_gaps(moves[i]) == plain; });
  if (!places.empty() || plain.empty()) return places;
  if (const auto number = parse_number(typed)) {
    return where([&](std::size_t i) { return *number == static_cast<double>(i + 1); });
  }
  const std::vector<std::string> words = split(normal_name(typed), '_');
  return where([&](std::size_t i) { return abbreviates(words, moves[i]); });
}

}  // namespace

Action Human::act(const Perspective& game, Seat seat) {
  constexpr std::size_t kMostListed = 72;
  const std::span<const Action> legal = game.legal(seat);
  std::vector<std::string> moves;
  for (const Action action : legal) moves.push_back(game.rules().move_text(action));
  MovePlaces all(moves.size());
  std::iota(all.begin(), all.end(), 0);
  const std::string board = '\n' + printable_lines(game.view_text()) + '\n';

  std::string reply = board + move_menu(moves, all, kMostListed);
  while (true) {
    fmt::print(screen_, "{}Seat {}> ", reply, seat);
    std::fflush(screen_);
    const std::optional<std::string> line = input_->next();
    const std::string word = normal_name(line.value_or("quit"));
    if (word == "quit" || word == "exit" || word == "q") throw Interrupted();
    const MovePlaces meant = moves_meant(trim(*line), moves);
    if (word == "moves") {
      reply = move_menu(moves, all, all.size());
    } else if (word == "board") {
      reply = board;
    } else if (meant.size() == 1 || (moves.size() == 1 && trim(*line).empty())) {
      return legal[meant.empty() ? 0 : meant[0]];
    } else if (!meant.empty()) {
      reply = "Which one?\n" + move_menu(moves, meant, kMostListed);
    } else if (word.empty() || word == "help") {
      reply = "Type a move, the start of its words, or its number; or moves, board or quit.\n";
    } else {
      const std::string hint = did_you_mean(*line, moves);
      reply = fmt::format("{} is not a legal move{}\n", in_quotes(trim(*line)),
                          hint.empty() ? "; type moves or help." : hint);
    }
  }
}

}  // namespace kibitz::cli
