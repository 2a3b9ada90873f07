#include "catalog/packed_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "catalog/visit_game.hpp"
#include "core/agent.hpp"
#include "core/typed_match.hpp"

namespace kibitz {
namespace {

// Two hexadecimal digits for a byte, and "(N)" for N zeros.
std::string spell_bytes(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto zeros = std::find_if(next, bytes.end(), std::identity()) - next;
    if (zeros > 1) {
      text += fmt::format("({})", zeros);
      next += zeros;
    } else {
      text += {kDigits[*next / kDigits.size()], kDigits[*next % kDigits.size()]};
      ++next;
    }
  }
  return text;
}

void read_bytes(std::string_view text, std::span<std::uint8_t> bytes) {
  constexpr int kHexadecimal = 16;
  std::ranges::fill(bytes, 0);
  const char* next = text.data();
  const char* const end = next + text.size();
  std::size_t filled = 0;
  while (end - next >= 2 && filled < bytes.size()) {
    if (*next == '(') {
      std::uint32_t zeros = 0;
      next = std::from_chars(next + 1, end - 1, zeros).ptr + 1;
      filled += zeros;
    } else {
      std::from_chars(next, next + 2, bytes[filled++], kHexadecimal);
      next += 2;
    }
  }
  if (next != end || filled != bytes.size()) throw InputError("this is no view of this game");
}

template <class T, std::size_t Capacity>
void clear_unused_places(FixedList<T, Capacity>& list) {
  std::fill(list.end(), list.begin() + Capacity, T{});
}

// Most of a Towers view is unused and uninitialised. Padding stays as it is: with GCC 12,
// __builtin_clear_padding also clears bytes that are in use.
template <class View>
void clear_unused_bytes([[maybe_unused]] View& view) {
  if constexpr (std::is_same_v<View, towers::View>) {
    clear_unused_places(view.state.buildings);
    clear_unused_places(view.state.map.path);
    for (towers::Side& side : view.state.sides) clear_unused_places(side.soldiers);
  }
}

// As an honest agent, it cannot come by more than the view.
template <Game G>
class ViewPacker final : public Agent<G> {
 public:
  explicit ViewPacker(std::string& text) : text_(&text) {}

  void begin(const typename G::View& view, Seats /*seats*/) override {
    static_assert(std::is_trivially_copyable_v<typename G::View>);
    typename G::View copy = view;
    clear_unused_bytes(copy);
    *text_ = spell_bytes({reinterpret_cast<const std::uint8_t*>(&copy), sizeof copy});
  }
  Action act(const typename Agent<G>::Decision& decision) override { return decision.legal[0]; }

 private:
  std::string* text_;
};

}  // namespace

std::string pack_view(const Perspective& game) {
  return visit_game(game.rules(), [&]<Game G>(const G& /*game*/) {
    std::string text;
    detail::TypedPlayer<ViewPacker<G>> packer(
        [&] { return std::make_unique<ViewPacker<G>>(text); });
    packer.begin(game, 0);
    return text;
  });
}

std::unique_ptr<Match> world_of_view(const Rules& rules, std::string_view packed) {
  return visit_game(rules, [&]<Game G>(const G& game) -> std::unique_ptr<Match> {
    typename G::View view{};
    read_bytes(packed, {reinterpret_cast<std::uint8_t*>(&view), sizeof view});
    Rng rng(0);
    const typename G::State world = game.sample(view, rng);
    return std::make_unique<detail::TypedMatch<G>>(rules, rng.next(), world);
  });
}

}  // namespace kibitz
