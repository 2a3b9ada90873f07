#include "coach/adviser.hpp"

#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

// Always wants to fly to Paris, and thinks little of all else.
class Homesick final : public Player {
 public:
  explicit Homesick(const Rules& rules) : rules_(&rules) {}

  void begin(const Perspective& /*game*/, std::uint64_t /*seed*/) override {}
  Action act(const Perspective& /*game*/, Seat /*seat*/) override { return move("direct paris"); }
  std::vector<Advice> advise(const Perspective& game, Seat seat) override {
    return {{{act(game, seat)}, 0.75}, {{move("drive miami")}, 0.25}, {{move("pass")}, 0.25}};
  }

 private:
  [[nodiscard]] Action move(std::string_view text) const {
    return rules_->parse_move(text).value();
  }

  const Rules* rules_;
};

TEST(Opinion, BlamesOnlyTheMoveAfterWhichAChanceIsGone) {
  const auto rules = test_catalog().game("pandemic").rules({{"events", "none"}});
  const auto match = rules->start(1);
  for (const char* move : {"drive miami", "pass"}) match->apply(rules->parse_move(move).value());
  const Entrant agent{.make_player = [&] { return std::make_unique<Homesick>(*rules); }};
  const std::vector<Opinion> all =
      ask_adviser({rules, {"", ""}, match->history()}, agent, 1,
                  [](const Match& /*match*/, const Opinion& /*place*/) { return true; });
  ASSERT_EQ(all.size(), 3);
  EXPECT_EQ(all[0].cost, 0.0);
  // Cards were turned, so what came of it may be luck.
  EXPECT_EQ(all[1].cost, 0.5);
}

}  // namespace
}  // namespace kibitz::server
