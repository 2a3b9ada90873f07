#include "core/packed_view.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "core/extensions/view_padding.hpp"

namespace kibitz::testing {
namespace {

// Leaves `byte` all over the stack that the next call will use.
[[gnu::noinline]] void soil_stack(std::uint8_t byte) {
  constexpr std::size_t kBytes = 400'000;
  volatile std::uint8_t stack[kBytes];
  for (volatile std::uint8_t& place : stack) place = byte;
}

std::vector<std::string> views_of_game(const Rules& rules, std::uint8_t soil) {
  Rng rng(7);
  soil_stack(soil);
  const std::unique_ptr<Match> match = rules.start(1);
  std::vector<std::string> views;
  while (!match->over() && views.size() < 30) {
    soil_stack(soil);
    views.push_back(pack_view({*match, Seats::of(0)}));
    EXPECT_EQ(world_of_view(rules, views.back())->view_text(Seats::of(0)),
              match->view_text(Seats::of(0)));
    Joint joint{};
    for (const Seat seat : match->to_act()) joint[seat] = rng.pick(match->legal(seat));
    soil_stack(soil);
    match->apply(joint);
  }
  return views;
}

TEST(PackedView, CarriesNothingFromTheStack) {
  const Catalog catalog = builtin_catalog();
  for (const auto& game : catalog.games()) {
    const auto rules = game->rules();
    EXPECT_EQ(views_of_game(*rules, 0x11), views_of_game(*rules, 0xee)) << game->info().name;
  }
}

TEST(PackedView, IsTheSameForWorldsThatDifferInHiddenCards) {
  const Catalog catalog = builtin_catalog();
  for (const auto& game : catalog.games()) {
    Rng rng(3);
    const std::unique_ptr<Match> match = game->rules()->start(5);
    for (int step = 0; step < 60 && !match->over(); ++step) {
      const Seats viewer = Seats::of(match->to_act().first());
      ASSERT_EQ(pack_view({*match, viewer}), pack_view({*match->sample(viewer, rng), viewer}))
          << game->info().name << ", step " << step;
      Joint joint{};
      for (const Seat seat : match->to_act()) joint[seat] = rng.pick(match->legal(seat));
      match->apply(joint);
    }
  }
}

struct Gappy {
  std::uint8_t first = 0;
  std::uint32_t second = 0;
  std::uint16_t third = 0;

  bool operator==(const Gappy&) const = default;
};

TEST(PackedView, PaddingIsWhatEqualityIgnores) {
  EXPECT_EQ(padding_of<Gappy>().offsets, (std::vector<std::size_t>{1, 2, 3, 10, 11}));
}

}  // namespace
}  // namespace kibitz::testing
