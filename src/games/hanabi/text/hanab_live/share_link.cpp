#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"

// A share link holds a whole game: "PLAYERS RANGE CARDS,RANGE ACTIONS,VARIANT" with no spaces, and
// with hyphens anywhere. A range is the least and the greatest rank or type, as two digits. A card
// is one digit in base 62 and an action is two.

namespace kibitz::hanabi {
namespace {

constexpr std::string_view kBeforeCode = "replay-json/";
constexpr std::string_view kBase62 =
    "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
// Four times what the longest game takes.
constexpr std::size_t kLongestCode = 4096;

[[noreturn]] void refuse_link(std::string_view cause) {
  throw InputError(fmt::format("the share link is damaged: {}; copy all of it again", cause));
}

// Splits a base-62 digit into a member of the range that `part` starts with, and the rest.
class PackedRange {
 public:
  explicit PackedRange(std::string_view part) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    if (part.size() < 2 || !is_digit(part[0]) || !is_digit(part[1]) || part[0] > part[1]) {
      refuse_link("its cards and its moves must each start with two digits");
    }
    least_ = part[0] - '0';
    size_ = part[1] - part[0] + 1;
  }

  static int value(char digit) { return static_cast<int>(kBase62.find(digit)); }
  [[nodiscard]] int member(char digit) const { return least_ + value(digit) % size_; }
  [[nodiscard]] int rest(char digit) const { return value(digit) / size_; }

 private:
  int least_;
  int size_;
};

std::vector<SiteCard> unpack_deck(std::string_view part) {
  const PackedRange ranks(part);
  if (part.size() - 2 > kMaxDeck) refuse_link(fmt::format("it has over {} cards", kMaxDeck));
  std::vector<SiteCard> deck;
  for (const char digit : part.substr(2)) {
    deck.push_back({ranks.rest(digit), ranks.member(digit)});
    if (deck.back().rank < 1 || deck.back().rank > kRanks) refuse_link("a rank is not from 1 to 5");
  }
  return deck;
}

std::vector<SiteAction> unpack_actions(std::string_view part) {
  const PackedRange types(part);
  if (part.size() % 2 != 0) refuse_link("a letter is missing among its moves");
  std::vector<SiteAction> actions;
  for (std::size_t at = 2; at < part.size(); at += 2) {
    const int type = std::min(types.member(part[at]), static_cast<int>(SiteType::kStop));
    // Values are stored one higher, so that 0 can stand for none.
    actions.push_back({static_cast<SiteType>(type), PackedRange::value(part[at + 1]),
                       std::max(types.rest(part[at]) - 1, 0)});
  }
  return actions;
}

// Up to the first character that no link has. Browsers and chats may write a comma as %2C.
std::string code_at(std::string_view text) {
  std::string code;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (lower_case(text.substr(at, 3)) == "%2c") {
      code += ',';
      at += 2;
    } else if (text[at] == ',' || kBase62.find(text[at]) != std::string_view::npos) {
      code += text[at];
    } else if (text[at] != '-') {
      break;
    }
    if (at >= kLongestCode) {
      throw InputError(
          fmt::format("the share link is over the limit of {} characters", kLongestCode));
    }
  }
  return code;
}

SiteGame unpack_game(const std::string& code) {
  const std::vector<std::string> parts = split(code, ',');
  if (parts.size() < 3) refuse_link("it stops before the variant's number, after a second comma");
  const std::optional<double> variant = parse_number(parts[2]);
  if (!variant || parts[2].size() > 5 ||
      parts[2].find_first_not_of("0123456789") != std::string::npos) {
    refuse_link("it does not end with the variant's number");
  }
  if (parts[0].empty() || parts[0][0] < '2' || parts[0][0] > '0' + kMaxPlayers) {
    refuse_link("it does not start with 2 to 6 players");
  }
  SiteGame game;
  // A link has no names. These are the ones that the site shows for it.
  game.players = {"Alice", "Bob", "Cathy", "Donald", "Emily", "Frank"};
  game.players.resize(static_cast<std::size_t>(parts[0][0] - '0'));
  game.ruleset = &ruleset_numbered(static_cast<int>(*variant));
  game.deck = unpack_deck(std::string_view(parts[0]).substr(1));
  game.actions = unpack_actions(parts[1]);
  return game;
}

}  // namespace

bool has_site_link(std::string_view text) {
  return std::ranges::any_of(
      std::array<std::string_view, 4>{kBeforeCode, "hanab.live/replay/",
                                      "hanab.live/shared-replay/", "hanab.live/export/"},
      [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

SiteGame read_share_link(std::string_view text, std::optional<std::size_t> wanted) {
  std::size_t count = 0;
  std::string_view chosen;
  for (std::size_t at = 0; (at = text.find(kBeforeCode, at)) != std::string_view::npos;) {
    at += kBeforeCode.size();
    if (count++ == wanted.value_or(0)) chosen = text.substr(at);
  }
  if (count == 0) {
    throw InputError(
        "this link holds only the game's number, and Kibitz sends no request; open "
        "hanab.live/export/NUMBER in a browser, and save that page as a file");
  }
  chosen_game(count, wanted);
  return unpack_game(code_at(chosen));
}

}  // namespace kibitz::hanabi
